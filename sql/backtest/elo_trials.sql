create or replace view elo_trials as
with cuts as (
    select * from backtest_cuts
),

timetable as (
    select * from trial_games('cuts')
),

entrants as (
    select * from trial_entrants('timetable', 'cuts')
),

pairings as (
    select
        period_number,
        white_entrant as white,
        black_entrant as black,
        white_score as score,
        hash(pool) as pool_key,
        chooses_k,
        held_out_key
    from timetable
)

select
    cuts.pool,
    reports.deviances,
    reports.forecasts
from elo_at_every_k('pairings', 'entrants') as reports
inner join cuts on reports.pool_key = hash(cuts.pool);
comment on view elo_trials is
'Internal. One row per pool and period: how Elo did at each K on the earlier games, and its later forecasts.';
