-- Chess.com tags a game with the ratings it ended on. The owner of an archive began it on the rating
-- of their previous game, and the opponent's rating moved by about the opposite amount.
create or replace view chesscom_games as
with owner_changes as (
    select
        game_key,
        break_in_history,
        case when is_white then change else -change end as white_change
    from chesscom_histories
    qualify row_number() over (partition by game_key order by player_games desc, player asc) = 1
)

select
    stored.* replace (
        stored.white_elo - coalesce(owner_changes.white_change, 0) as white_elo,
        stored.black_elo + coalesce(owner_changes.white_change, 0) as black_elo
    ),
    coalesce(
        left_out_reason(stored.set_aside, stored.white_score, stored.white_elo, stored.black_elo),
        case
            when owner_changes.game_key is null then 'no earlier rating' else owner_changes.break_in_history
        end
    ) as left_out
from games as stored
left join owner_changes on stored.game_key = owner_changes.game_key
where is_rated_after_game(stored.pool);
comment on view chesscom_games is
'One row per Chess.com game, with the ratings rebuilt as they were before it.';
