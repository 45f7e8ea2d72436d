-- Why a stored game does not count, or null.
create or replace macro left_out_reason(set_aside, white_score, white_elo, black_elo) as
case
    when set_aside is not null then set_aside
    when white_score is null then 'unfinished'
    when white_elo is null or black_elo is null then 'unknown rating'
end;

-- Whether this pool's tags give ratings as they stood after the game.
create or replace macro is_rated_after_game(pool) as starts_with(pool, 'chesscom');

-- Whether this is the player that the variables player_names and player_fide_id choose.
create or replace macro is_chosen_player(player, fide_id) as
list_contains(getvariable('player_names')::varchar[], player)
and coalesce(fide_id = getvariable('player_fide_id')::integer, true);

-- Whether a game with this score, ending on these ratings, cannot have caused this change.
create or replace macro contradicts_result(change, score, rating, opponent) as
case
    when score = 0.5
        -- A draw closes part of the gap that there was before it, give or take rounding.
        then abs(change - (opponent - rating + 2 * change) / 4) > abs(opponent - rating + 2 * change) / 4 + 2
    else change * (score - 0.5) < 0
end;
