-- One row per pool and replayed system, from the rows of elo_trials.
-- The best K is the one with the least deviance on the earlier games; of equals, the nearest to 20.
create or replace macro replayed_systems(trial_rows) as table
    with by_k as (
        select
            pool,
            unnest(trial_ks()) as k,
            unnest(deviances) as deviance
        from query_table(trial_rows)
    )

    select
        pool,
        'elo_k' || k as formula,
        k,
        round(sum(deviance), 6) as total,
        row_number() over (partition by pool order by total, abs(k - 20), k) = 1 as is_best_k
    from by_k
    group by pool, k
    union all
    select distinct
        pool,
        'glicko2' as formula,
        null as k,
        null as total,
        false as is_best_k
    from by_k;

-- One row per forecaster and held-out game, from the rows of held_out_games and elo_trials.
create or replace macro contenders(later_games, trial_rows) as table
    with replayed_games as (
        select unnest(forecasts, max_depth := 2)
        from query_table(trial_rows)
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
        unnest(list_transform(trial_ks(), lambda k: 'elo_k' || k)) as formula,
        unnest(predicted) as predicted
    from replayed_games
    union all
    select
        game_key,
        'glicko2' as formula,
        predicted
    from glicko2_trial
    union all
    -- A replay knows nothing of a player without a name, so it has only the tags to go by.
    select
        later.game_key,
        systems.formula,
        later.expected_score as predicted
    from query_table(later_games) as later
    inner join replayed_systems(trial_rows) as systems on later.pool = systems.pool
    where coalesce(later.white_player = later.black_player, true);
