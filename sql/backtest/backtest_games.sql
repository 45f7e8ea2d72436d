-- The forecasters stand side by side, so that scoring them needs no join as large as games times forecasters.
create or replace view backtest_games as  -- cached
with cuts as (
    select * from backtest_cuts
),

by_gap as (
    select
        pool,
        rating_diff,
        any_value(predicted) filter (where formula = 'fide_table') as fide_table,
        any_value(predicted) filter (where formula = 'paper_line') as paper_line,
        any_value(predicted) filter (where formula = 'fit') as fit
    from contest_predictions
    group by pool, rating_diff
),

by_tags as (
    select
        later.pool,
        later.game_key,
        later.white_player,
        later.black_player,
        later.white_score,
        later.expected_score as elo,
        expected_score(later.white_elo + white_move.advantage, later.black_elo) as elo_white,
        by_gap.* exclude (pool, rating_diff),
        later.forecast_score as forecast,
        later.win,
        later.draw,
        later.loss
    from held_out_forecasts as later
    inner join cuts on later.pool = cuts.pool and cuts.has_tags
    inner join white_advantages() as white_move on later.pool = white_move.pool
    left join by_gap on later.pool = by_gap.pool and later.white_elo - later.black_elo = by_gap.rating_diff
),

replayed as (
    select * from replayed_forecasts('cuts')
),

pool_facts as (
    select * from cuts
    left join (select distinct columns('^(pool|best_k)$') from replayed) using (pool)
),

-- A replay knows nothing of a player without a name, so it has only the tags to go by.
joined as (
    select
        pool,
        game_key,
        coalesce(by_tags.white_player, replayed.white_player) as white_player,
        coalesce(by_tags.black_player, replayed.black_player) as black_player,
        white_score,
        pool_facts.draw_share,
        pool_facts.best_k,
        by_tags.* exclude (pool, game_key, white_player, black_player, white_score),
        case when pool_facts.best_k is not null then by_tags.elo end as stand_in,
        columns('^(glicko2|elo_k[0-9]+|at_best_k)$')
    from by_tags
    full join replayed using (pool, game_key, white_score)
    inner join pool_facts using (pool)
    -- A casual game is replayed, but those who go by tags do not forecast it.
    where by_tags.elo is not null or not pool_facts.has_tags
)

select
    columns(lambda name: name not similar to 'stand_in|at_best_k|glicko2|elo_k[0-9]+'),
    0.5::double as coin,
    coalesce(columns('^(glicko2|elo_k[0-9]+)$'), stand_in),
    coalesce(elo, at_best_k) as by_baseline
from joined;
comment on view backtest_games is
'Internal. One row per held-out game: White''s score as each forecaster that takes part predicted it.';
