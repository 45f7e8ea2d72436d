create or replace view backtest as
with cuts as (
    select * from backtest_cuts
),

replays as (
    select * from elo_trials
),

systems as (
    select * from replayed_systems('replays')
),

held_out as (
    select * from held_out_games('cuts')
),

entries as (
    select * from contenders('held_out', 'replays')
),

-- Gains are over the tagged ratings, or where there are none, over Elo replayed at its best K.
yardsticks as (
    select
        cuts.pool,
        case when cuts.has_tags then 'elo' else systems.formula end as baseline
    from cuts
    left join systems on cuts.pool = systems.pool and systems.is_best_k
),

scored as (
    select
        *,
        deviance + mean_saved as baseline_deviance
    from backtest_scores('entries', 'held_out', 'cuts')
    inner join backtest_gains('entries', 'held_out', 'yardsticks') using (pool, formula)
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
    coalesce(is_best_k, false) as is_best_k
from scored
inner join yardsticks using (pool)
left join systems using (pool, formula)
order by pool, round(deviance, 12), formula;
comment on view backtest is
'One row per pool and forecaster: how well it predicted the held-out quarter, the best first.';
