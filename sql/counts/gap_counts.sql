-- Everything but the error by player follows from these counts, so a report reads the games for them once.
create or replace view gap_counts as
with games_in_periods as (
    select
        chosen_games.pool,
        chosen_games.white_elo - chosen_games.black_elo as rating_diff,
        chosen_games.white_score,
        game_day(chosen_games.played_on, chosen_games.year) >= holdout.later_from as slice
    from chosen_games
    left join holdout on chosen_games.pool = holdout.pool
    where chosen_games.left_out is null
)

select * rename (slice as is_later) from count_by_gap('games_in_periods');
comment on view gap_counts is
'One row per pool, period (held out or not; null if undated) and signed gap: White''s results.';
