-- Periods are numbered without gaps, so a difference counts those between. A week starts on Monday.
create or replace macro period_number(unit, day) as
1 + case unit
    when 'day' then day - date '0001-01-01'
    when 'week' then (day - date '0001-01-01') // 7
    when 'month' then 12 * year(day) + month(day)
    else error('The period must be day, week or month.')
end::integer;

-- The games of a named relation like games_to_rate, each with its rating period.
-- A game known only by its year goes with that year's last dated game, or else with its last day.
-- Games with no date at all are one period, just before the others, whose starts_on is null.
-- An entrant is a person in one pool: the same person has a rating of their own in each.
create or replace macro in_periods(some_games, unit) as table
    with dates as (
        select distinct
            pool,
            year,
            played_on
        from query_table(some_games)
    ),

    days as (
        select
            *,
            coalesce(played_on, max(played_on) over (partition by pool, year), make_date(year, 12, 31)) as day
        from dates
    ),

    calendar as (
        select
            *,
            coalesce(
                period_number(unit, day), min(period_number(unit, day)) over (partition by pool) - 1, 1
            ) as period_number,
            date_trunc(unit, day)::date as starts_on
        from days
    )

    select
        listed.*,
        calendar.day,
        calendar.period_number,
        calendar.starts_on,
        hash(listed.pool, listed.white_player) as white_entrant,
        hash(listed.pool, listed.black_player) as black_entrant
    from query_table(some_games) as listed
    inner join calendar
        on
            listed.pool = calendar.pool
            and listed.year is not distinct from calendar.year
            and listed.played_on is not distinct from calendar.played_on;
