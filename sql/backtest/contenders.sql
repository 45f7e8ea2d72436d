-- One row per pool and replayed system, from the rows of replayed_forecasts.
-- The best K is the one with the least deviance on the earlier games; of equals, the nearest to 20.
create or replace macro replayed_systems(replay_rows) as table
    select
        pool,
        formula,
        k,
        sum(earlier_deviance) as earlier_total,
        k is not null
        and row_number() over (
            partition by pool order by round(earlier_total, 6) asc nulls last, abs(k - 20) asc, k asc
        ) = 1 as is_best_k
    from query_table(replay_rows)
    group by pool, formula, k;

-- One row per forecaster and held-out game, from the rows of held_out_games and replayed_forecasts.
create or replace macro contenders(later_games, replay_rows) as table
    with replayed_games as (
        select
            formula,
            unnest(forecasts, recursive := true)
        from query_table(replay_rows)
    )

    select
        later.game_key,
        by_gap.formula,
        by_gap.predicted
    from query_table(later_games) as later
    inner join contest_predictions as by_gap
        on later.pool = by_gap.pool and later.rating_diff = by_gap.rating_diff
    where by_gap.predicted is not null
    union all
    select
        game_key,
        case when expected_score is null then 'coin' else 'forecast' end as formula,
        coalesce(forecast_score, 0.5) as predicted
    from query_table(later_games)
    union all
    select
        game_key,
        formula,
        predicted
    from replayed_games
    union all
    -- A replay knows nothing of a player without a name, so it has only the tags to go by.
    select
        later.game_key,
        systems.formula,
        later.expected_score as predicted
    from query_table(later_games) as later
    inner join replayed_systems(replay_rows) as systems on later.pool = systems.pool
    where coalesce(later.white_player = later.black_player, true);
