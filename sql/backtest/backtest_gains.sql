-- One row per pool and forecaster, from the rows of backtest_games: the mean by which its deviance is below
-- the baseline's, with its error. As for the fit, the error is the larger of the one by game and the one that
-- allows for shared players.
create or replace macro backtest_gains(later_games) as table
    with savings as (
        select
            pool,
            -- A side without a name is a player of its own.
            coalesce(white_player, (hash(game_key, 'white') >> 1)::bigint) as white_player,
            coalesce(black_player, (hash(game_key, 'black') >> 1)::bigint) as black_player,
            score_deviance(by_baseline, white_score) - score_deviance(columns(formula_pattern()), white_score)
        from query_table(later_games)
    ),

    by_game as (
        select
            pool,
            formula,
            count(*) as games,
            avg(figure) as mean_saved,
            count(*) * var_pop(figure) as spread
        from by_formula('savings')
        group by pool, formula
    ),

    by_player as (
        select
            pool,
            count(*) as own_games,
            sum(columns(* exclude (pool, player)))
        from (
            select
                * exclude (white_player, black_player),
                unnest([white_player, black_player]) as player
            from savings
        )
        group by pool, player
    )

    select
        pool,
        formula,
        mean_saved,
        case
            when games > 1
                then sqrt(greatest(spread, sum((figure - own_games * mean_saved) ** 2) - spread)) / games
        end as saved_se
    from by_formula('by_player')
    inner join by_game using (pool, formula)
    group by pool, formula, games, mean_saved, spread;
