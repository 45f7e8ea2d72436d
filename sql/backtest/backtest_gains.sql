-- One row per pool and forecaster: the mean by which its deviance is below the baseline's, with its error.
-- As for the fit, the error is the larger of the one by game and the one that allows for shared players.
create or replace macro backtest_gains(predictions, later_games, baselines) as table
    with marks as (
        select
            later.pool,
            later.game_key,
            -- A side without a name is a player of its own.
            coalesce(later.white_player, (hash(later.game_key, 'white') >> 1)::bigint) as white_player,
            coalesce(later.black_player, (hash(later.game_key, 'black') >> 1)::bigint) as black_player,
            later.white_score,
            score_deviance(said.predicted, later.white_score) as deviance
        from query_table(later_games) as later
        inner join query_table(baselines) as base on later.pool = base.pool
        inner join query_table(predictions) as said
            on later.game_key = said.game_key and base.baseline = said.formula
    ),

    savings as (
        select
            marks.pool,
            said.formula,
            marks.white_player,
            marks.black_player,
            marks.deviance - score_deviance(said.predicted, marks.white_score) as saved
        from query_table(predictions) as said
        inner join marks on said.game_key = marks.game_key
    ),

    by_game as materialized (
        select
            pool,
            formula,
            row_number() over (order by pool, formula)::integer as entry,
            count(*) as games,
            avg(saved) as mean_saved,
            count(*) * var_pop(saved) as spread
        from savings
        group by pool, formula
    ),

    sides as (
        select
            by_game.entry,
            unnest([savings.white_player, savings.black_player]) as player,
            savings.saved - by_game.mean_saved as surplus
        from savings
        inner join by_game on savings.pool = by_game.pool and savings.formula = by_game.formula
    ),

    by_player as (
        select
            entry,
            sum(surplus) ** 2 as square
        from sides
        group by entry, player
    )

    select
        pool,
        formula,
        mean_saved,
        case when games > 1 then sqrt(greatest(spread, sum(square) - spread)) / games end as saved_se
    from by_player
    inner join by_game using (entry)
    group by pool, formula, games, mean_saved, spread;
