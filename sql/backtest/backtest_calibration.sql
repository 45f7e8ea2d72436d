-- One row per pool, outcome and tenth of the held-out games by its forecast: that beside what happened.
-- The outcomes are White's score, win, draw and loss. A pool without tags has Glicko-2's score alone.
create or replace macro backtest_calibration() as table
    with cuts as (
        select * from backtest_cuts
    ),

    outcomes as (
        select
            later.pool,
            later.game_key,
            case when later.forecast_score is null then 'glicko2' else 'forecast' end as formula,
            unnest(['score', 'win', 'draw', 'loss']) as outcome,
            unnest([
                coalesce(later.forecast_score, glicko2_trial.predicted), later.win, later.draw, later.loss
            ]) as predicted,
            unnest([
                later.white_score,
                (later.white_score = 1)::double,
                (later.white_score = 0.5)::double,
                (later.white_score = 0)::double
            ]) as observed
        from held_out_games('cuts') as later
        left join glicko2_trial on later.game_key = glicko2_trial.game_key
    ),

    ranked as (
        select
            *,
            ntile(10) over (partition by pool, outcome order by round(predicted, 9), hash(game_key)) as tenth
        from outcomes
        where predicted is not null
    )

    select
        pool,
        formula,
        outcome,
        tenth,
        count(*) as games,
        avg(predicted) as predicted,
        avg(observed) as observed,
        score_bound(count_if(ranked.observed = 1), count_if(ranked.observed = 0.5), count(*), -1) as low,
        score_bound(count_if(ranked.observed = 1), count_if(ranked.observed = 0.5), count(*), 1) as high
    from ranked
    group by pool, formula, outcome, tenth
    order by pool, outcome, tenth;
