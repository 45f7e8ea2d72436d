-- One row per game that the backtest scores, given the rows of backtest_cuts.
-- In a pool without tags, the columns that need them are null.
create or replace macro held_out_games(pool_cuts) as table
    select  -- noqa: AM07
        tagged.pool,
        tagged.game_key,
        tagged.white_player,
        tagged.black_player,
        tagged.white_score,
        tagged.white_elo - tagged.black_elo as rating_diff,
        tagged.expected_score,
        tagged.forecast_score,
        tagged.win,
        tagged.draw,
        tagged.loss
    from held_out_forecasts as tagged
    inner join query_table(pool_cuts) as cut on tagged.pool = cut.pool and cut.has_tags
    union all by name
    select
        named.pool,
        named.game_key,
        named.white_player,
        named.black_player,
        named.white_score
    from games_to_rate as named
    inner join query_table(pool_cuts) as cut on named.pool = cut.pool and not cut.has_tags
    where game_day(named.played_on, named.year) >= cut.later_from;
