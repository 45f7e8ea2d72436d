-- One row per pool: the games and periods that its ratings rest on.
create or replace macro rating_summary(unit) as table
    select
        pool,
        count(*) as games,
        count(distinct period_number) as periods,
        min(day) as first_day,
        max(day) as last_day,
        max(starts_on) as last_period,
        count(*) filter (where day is null) as undated_games,
        count(*) filter (where day is not null and played_on is null) as year_only_games,
        count(coalesce(white_elo, black_elo)) as tagged_games
    from in_periods('games_to_rate', unit)
    group by pool
    order by games desc, pool asc;

-- One row per pool in which someone played too many games in a period for this K.
-- Past FIDE's limit on K times the games, an update overshoots the rating that the results point to.
create or replace macro elo_overshoots(fixed_k, unit) as table
    with timetable as (
        select * from in_periods('games_to_rate', unit)
    ),

    crowded as (
        select
            pool,
            player,
            count(*) as games
        from sides_of('timetable')
        group by pool, player, period_number
        having fide_period_k(fixed_k, count(*)) < floor(fixed_k)
    )

    select
        pool,
        count(distinct player) as players,
        max(games) as most_games
    from crowded
    group by pool;
