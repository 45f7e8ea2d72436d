-- The K factors that the backtest tries.
create or replace macro trial_ks() as [5, 10, 20, 30, 40, 60, 80];

-- Replays Elo at every K at once. It keeps no history, which would be too large: each period leaves one
-- report for each pool and K, with the deviance of the games that choose K and the held-out games' forecasts.
create or replace macro elo_trials(pairings_to_try, starters) as table
    with recursive schedule as (
        select * from schedule_of(pairings_to_try)
    ),

    standings using key (trial_entrant) as (
        select
            hash(entrant, unnest(trial_ks())) as trial_entrant,
            (select min(follows) from schedule) as period_number,
            first_rating as rating,
            null::struct(
                pool_key ubigint, k integer, deviance double, forecasts struct(game_key bigint, predicted double)[]
            ) as report
        from query_table(starters)
        union
        (
            with due as (
                select
                    * exclude (white, black),
                    unnest(trial_ks()) as k,
                    hash(white, k) as white,
                    hash(black, k) as black
                from games_due('schedule', 'standings')
            ),

            played as (
                select
                    due.*,
                    white_side.rating as white_rating,
                    black_side.rating as black_rating,
                    expected_score(white_side.rating, black_side.rating) as expected
                from due
                inner join recurring.standings as white_side on due.white = white_side.trial_entrant
                inner join recurring.standings as black_side on due.black = black_side.trial_entrant
            ),

            sides as (
                select
                    period_number,
                    k,
                    unnest([white, black]) as trial_entrant,
                    unnest([white_rating, black_rating]) as rating,
                    unnest([score - expected, expected - score]) as surplus
                from played
            )

            select
                trial_entrant,
                period_number,
                rating_update(rating, k, sum(surplus), 0),
                null
            from sides
            group by trial_entrant, period_number, rating, k
            union all
            select
                hash(pool_key, period_number, k),
                period_number,
                null,
                {
                    'pool_key': pool_key,
                    'k': k,
                    'deviance': sum(case when chooses_k then score_deviance(expected, score) else 0 end),
                    'forecasts': list({ 'game_key': held_out_key, 'predicted': expected })
                    filter (where held_out_key is not null)
                }
            from played
            group by pool_key, period_number, k
        )
    )

    select unnest(report) from standings
    where rating is null;
