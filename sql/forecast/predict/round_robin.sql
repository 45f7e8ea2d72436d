-- A standard normal number that depends on this whole number alone, by Box and Muller's method.
create or replace macro seeded_normal(seed) as
sqrt(-2 * ln((hash(2 * seed::bigint) + 0.5::double) / 2 ** 64))
* cos(2 * pi() * hash(2 * seed::bigint + 1) / 2 ** 64);

-- One row per pool and entrant of the pairings, likeliest winner first, when each pair plays this many games.
-- It is played out 20,000 times, with the same numbers on every run. The expected points are exact.
-- This is for the shell. The commands play events out in warehouse/odds, and a test holds the two together.
create or replace macro round_robin(pairings, games_each) as table
    with thresholds as (
        select * from game_thresholds(pairings)
    ),

    errors as (
        select
            pool,
            trial,
            list(white_error * seeded_normal(-(white_place * 100000 + trial)) order by white_place) as errors
        from (select distinct columns('^(pool|white_place|white_error)$') from thresholds)
        cross join (select unnest(range(20000)) as trial)
        group by pool, trial
    ),

    -- The colours alternate, and those of the first game go by lot.
    games_played as (
        select
            pool,
            trial,
            white_place,
            black_place,
            (least(white_place, black_place) * 1000 + greatest(white_place, black_place))::bigint * 100000
            + trial as meeting,
            errors[white_place] - errors[black_place] + seeded_normal(meeting * 1000 + leg) as white_lead,
            (white_lead > wins_above)::integer + (white_lead > loses_below)::integer as white_gain
        from errors
        inner join thresholds using (pool)
        cross join (select unnest(range(games_each)) as leg)
        where (hash(~meeting) % 2 + leg) % 2 = (white_place < black_place)::integer
    ),

    winners as (
        select
            pool,
            trial,
            place
        from (
            select
                *,
                unnest([white_place, black_place]) as place,
                unnest([white_gain, 2 - white_gain]) as halves
            from games_played
        )
        group by pool, trial, place
        qualify sum(halves) = max(sum(halves)) over (partition by pool, trial)
    ),

    shares as (
        select
            *,
            1 / count(*) over (partition by pool, trial) / 20000 as chance
        from winners
    ),

    gains as (
        select
            pool,
            win + draw / 2 as white_score,
            unnest([white_place, black_place]) as place,
            unnest([white_score, 1 - white_score]) * games_each / 2 as points
        from query_table(pairings)
    )

    select
        pool,
        place,
        round(coalesce(sum(chance), 0), 9) as first,
        round(coalesce(sum(points), 0), 9) as expected_points
    from (
        select * from shares
        union all by name
        select * from gains
    )
    group by pool, place
    order by pool asc, first desc, expected_points desc, place asc;
