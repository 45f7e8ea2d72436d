-- One row per pool: the games and periods that its ratings rest on.
-- A player with no game since active_from has stopped playing.
create or replace macro rating_summary(unit) as table
    with days as (
        select
            pool,
            day,
            period_number,
            starts_on,
            numbered_period,
            speed,
            count(*) as games,
            count(*) - count(played_on) as dayless_games,
            count(coalesce(white_elo, black_elo)) as tagged_games
        from in_periods('games_to_rate', unit)
        group by all
    ),

    dated_days as (
        select * from days
        where day is not null
    ),

    rostered as (
        select distinct pool from games_to_rate
        where
            white_player in (select start_ratings.player from start_ratings)
            or black_player in (select start_ratings.player from start_ratings)
    )

    select
        pool,
        sum(days.games)::bigint as games,
        count(distinct period_number) as periods,
        min(day) as first_day,
        max(day) as last_day,
        max(starts_on) as last_period,
        coalesce(sum(days.games) filter (where day is null and numbered_period is null), 0)::bigint
            as undated_games,
        coalesce(sum(dayless_games) filter (where day is not null), 0)::bigint as year_only_games,
        sum(days.tagged_games)::bigint as tagged_games,
        coalesce(sum(days.games) filter (where numbered_period is not null), 0)::bigint as numbered_games,
        max(numbered_period) as last_numbered_period,
        arg_max(dayless_games > 0, day) as ends_with_year,
        any_value(present) - 364 as active_from,
        sum(days.tagged_games) > 0 or pool in (select rostered.pool from rostered) as has_ratings,
        list_transform(
            list_sort(list(distinct { 'pace': speed_order(speed), 'speed': coalesce(speed, 'unknown') })),
            lambda held: held.speed
        ) as speeds
    from days
    left join present_of('dated_days') using (pool)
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
