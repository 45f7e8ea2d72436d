create or replace view backtest as  -- cached
with later_games as (
    select * from backtest_games
),

-- Gains are over the tagged ratings, or where there are none, over Elo replayed at its best K.
yardsticks as (
    select
        pool,
        any_value(best_k) as best_k,
        case when count(elo) > 0 then 'elo' else 'elo_k' || any_value(best_k) end as baseline
    from later_games
    group by pool
),

scored as (
    select
        *,
        deviance + mean_saved as baseline_deviance,
        try_cast(replace(formula, 'elo_k', '') as integer) as k
    from backtest_scores('later_games')
    inner join backtest_gains('later_games') using (pool, formula)
)

select
    pool,
    formula,
    games,
    deviance,
    log_loss,
    baseline,
    mean_saved / baseline_deviance as gain,
    (mean_saved - z_95() * saved_se) / baseline_deviance as gain_low,
    (mean_saved + z_95() * saved_se) / baseline_deviance as gain_high,
    k,
    coalesce(k = best_k, false) as is_best_k
from scored
inner join yardsticks using (pool)
order by pool, round(deviance, 12), formula;
comment on view backtest is
'One row per pool and forecaster: how well it predicted the held-out quarter, the best first.';
