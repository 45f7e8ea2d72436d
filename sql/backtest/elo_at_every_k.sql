-- The linter cannot parse `using key`. -- noqa: disable=PRS,LT02
-- The K factors that the backtest tries, in the order of the columns below.
create or replace macro trial_ks() as [5, 10, 20, 30, 40, 60, 80];

-- A player's rating at each K, unless their first listed rating replaces them all.
create or replace macro trial_ratings(held, listed) as {
    'k5': coalesce(listed, held.k5), 'k10': coalesce(listed, held.k10), 'k20': coalesce(listed, held.k20),
    'k30': coalesce(listed, held.k30), 'k40': coalesce(listed, held.k40), 'k60': coalesce(listed, held.k60),
    'k80': coalesce(listed, held.k80)
};

-- White's expected score at each K, with a shift added to White's lead.
-- A lambda over two lists of ratings would take eight times as long.
create or replace macro trial_expectations(white, black, shift) as {
    'k5': expected_score(white.k5 + shift, black.k5), 'k10': expected_score(white.k10 + shift, black.k10),
    'k20': expected_score(white.k20 + shift, black.k20), 'k30': expected_score(white.k30 + shift, black.k30),
    'k40': expected_score(white.k40 + shift, black.k40), 'k60': expected_score(white.k60 + shift, black.k60),
    'k80': expected_score(white.k80 + shift, black.k80)
};

create or replace macro trial_update(k, rating, surplus) as floored(rating_update(rating, k, surplus, 0));

-- Replays Elo as elo_replay does, with a column for each K, so that one look-up of a player serves them all.
-- A history would be too large. So each period leaves two kinds of rows, which are the result: each held-out
-- game's forecast, and each pool's deviance in the games that choose K. A forecast knows no listed rating of
-- its own period.
create or replace macro elo_at_every_k(period_games, starters) as table
    with recursive listings as (
        select * from listings_in(period_games, starters) where is_first
    ),

    periods as (
        select distinct period_number from query_table(period_games)
    ),

    states using key (entrant) as (
        select
            entrant,
            (select min(periods.period_number) - 1 from periods) as period_number,
            null::varchar as pool,
            null::bigint as game_key,
            unnest(trial_ratings(
                null::struct(k5 double, k10 double, k20 double, k30 double, k40 double, k60 double, k80 double),
                first_rating
            ))
        from query_table(starters)
        union
        (
            with played as (
                select
                    due.*,
                    white_list.rating as white_listed,
                    black_list.rating as black_listed,
                    trial_ratings(white_side, white_listed) as white_now,
                    trial_ratings(black_side, black_listed) as black_now,
                    trial_expectations(white_now, black_now, 0) as expected,
                    case
                        when due.blind_shift = 0 and coalesce(white_listed, black_listed) is null then expected
                        else trial_expectations(white_side, black_side, due.blind_shift)
                    end as said
                from games_due(period_games, 'periods', 'states') as due
                inner join recurring.states as white_side on due.white = white_side.entrant
                inner join recurring.states as black_side on due.black = black_side.entrant
                left join listings as white_list
                    on due.white = white_list.entrant and due.period_number = white_list.period_number
                left join listings as black_list
                    on due.black = black_list.entrant and due.period_number = black_list.period_number
            ),

            totals as (
                select entrant, period_number, listed, sum(sign * (score - columns('^k[0-9]+$')))
                from (
                    select *, white as entrant, white_listed as listed, 1 as sign, unnest(expected) from played
                    union all
                    select *, black as entrant, black_listed as listed, -1 as sign, unnest(expected) from played
                )
                -- No game is left to forecast from the last period's ratings.
                where period_number < (select max(periods.period_number) from periods)
                group by entrant, period_number, listed
            )

            select
                totals.entrant,
                totals.period_number,
                null,
                null,
                trial_update(5, coalesce(listed, held.k5), totals.k5),
                trial_update(10, coalesce(listed, held.k10), totals.k10),
                trial_update(20, coalesce(listed, held.k20), totals.k20),
                trial_update(30, coalesce(listed, held.k30), totals.k30),
                trial_update(40, coalesce(listed, held.k40), totals.k40),
                trial_update(60, coalesce(listed, held.k60), totals.k60),
                trial_update(80, coalesce(listed, held.k80), totals.k80)
            from totals
            inner join recurring.states as held on totals.entrant = held.entrant
            union all
            -- The words keep these rows' keys apart from an entrant's, whose FIDE id may be any number.
            select hash('game', pool, held_out_key), period_number, pool, held_out_key, said.* from played
            where held_out_key is not null
            union all
            select
                hash('period', pool, period_number), period_number, pool, null,
                sum(case when chooses_k then score_deviance(columns('^k[0-9]+$'), score) else 0 end)
            from (select *, unnest(said) from played)
            group by pool, period_number
        )
    )

    select * exclude (entrant, period_number) from states
    where pool is not null;
