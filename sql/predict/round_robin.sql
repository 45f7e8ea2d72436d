-- A standard normal number that depends on this whole number alone, by Box and Muller's method.
create or replace macro seeded_normal(seed) as
sqrt(-2 * ln((hash(2 * seed::bigint) + 0.5::double) / 2 ** 64))
* cos(2 * pi() * hash(2 * seed::bigint + 1) / 2 ** 64);

create or replace macro tournament_trials() as 20000;

-- One row per pool and entrant of the pairings, likeliest winner first, when each pair plays this many games.
-- Colours alternate, and the first is drawn by lot. The chance of first place, with ties shared, comes from
-- simulated tournaments, which are the same on every run. The expected points are exact.
create or replace macro round_robin(pairings, games_each) as table
    with thresholds as materialized (
        select * from game_thresholds(pairings)
    ),

    field as materialized (
        select
            pool,
            white_place as place,
            any_value(white_error) as error_size
        from thresholds
        group by pool, white_place
    ),

    errors as materialized (
        select
            pool,
            place,
            trial,
            error_size * seeded_normal(-(place * tournament_trials() + trial)) as error
        from field
        cross join (select unnest(range(tournament_trials())) as trial)
    ),

    games_played as (
        select
            game.*,
            white.trial,
            (least(white_place, black_place) * 1000 + greatest(white_place, black_place))::bigint
            * tournament_trials() + white.trial as meeting,
            white.error - black.error + seeded_normal(meeting * games_each + leg) as white_lead
        from thresholds as game
        inner join errors as white on game.pool = white.pool and game.white_place = white.place
        inner join errors as black
            on game.pool = black.pool and game.black_place = black.place and white.trial = black.trial
        cross join (select unnest(range(games_each)) as leg)
        where ((hash(~meeting) % 2)::integer + leg) % 2 = (white_place < black_place)::integer
    ),

    totals as (
        select
            pool,
            trial,
            place,
            sum(half_points) as total,
            total = max(total) over (partition by pool, trial) as is_top
        from (
            select
                pool,
                trial,
                (white_lead > wins_above)::integer + (white_lead > loses_below)::integer as white_halves,
                unnest([white_place, black_place]) as place,
                unnest([white_halves, 2 - white_halves]) as half_points
            from games_played
        )
        group by pool, trial, place
    ),

    firsts as (
        select
            pool,
            place,
            round(sum(share) / tournament_trials(), 9) as first
        from (
            select
                *,
                is_top::integer / count_if(is_top) over (partition by pool, trial) as share
            from totals
        )
        group by pool, place
    )

    select
        firsts.*,
        round(
            games_each / 2
            * sum(case when place = white_place then expected_score else 1 - expected_score end),
            9
        ) as expected_points
    from firsts
    inner join thresholds on firsts.pool = thresholds.pool and firsts.place in (white_place, black_place)
    group by firsts.pool, firsts.place, firsts.first
    order by firsts.pool asc, firsts.first desc, expected_points desc, firsts.place asc;
