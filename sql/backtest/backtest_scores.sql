-- The chance given to what happened, held above 0.001 so that one surprise does not cost without limit.
create or replace macro result_log_loss(score, win, draw) as
-ln(greatest(0.001, case score when 1 then win when 0.5 then draw else 1 - win - draw end));

-- One row per pool and forecaster: its deviance and log loss, from the rows of contenders.
-- One that gives only a score is given Davidson's draws, as many as the earlier games had.
create or replace macro backtest_scores(predictions, later_games, pool_cuts) as table
    with bands as (
        select
            later.pool,
            said.formula as slice,
            round(clipped_score(said.predicted), 2) as expected,
            count(*) as games,
            count(*) * any_value(cut.draw_share) as draws
        from query_table(predictions) as said
        inner join query_table(later_games) as later on said.game_key = later.game_key
        inner join query_table(pool_cuts) as cut on later.pool = cut.pool
        group by later.pool, said.formula, expected
    ),

    chances as (
        select
            later.pool,
            said.formula,
            said.predicted,
            later.white_score,
            case
                when said.formula = 'forecast' then later.draw
                else draw_probability(clipped_score(said.predicted), draws.c)
            end as draw_chance,
            case
                when said.formula = 'forecast' then later.win
                else clipped_score(said.predicted) - draw_chance / 2
            end as win_chance
        from query_table(predictions) as said
        inner join query_table(later_games) as later on said.game_key = later.game_key
        inner join draw_fit('bands') as draws on later.pool = draws.pool and said.formula = draws.slice
    )

    select
        pool,
        formula,
        count(*) as games,
        avg(score_deviance(predicted, white_score)) as deviance,
        avg(result_log_loss(white_score, win_chance, draw_chance)) as log_loss
    from chances
    group by pool, formula;
