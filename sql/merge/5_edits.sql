-- What the user changed in the shell stays as they left it.
update games set
    white = edits.white,
    black = edits.black,
    white_elo = edits.white_elo,
    black_elo = edits.black_elo,
    white_score = edits.white_score,
    year = edits.year,
    played_on = edits.played_on,
    event = edits.event,
    pool = edits.pool,
    set_aside = edits.set_aside,
    white_fide_id = edits.white_fide_id,
    black_fide_id = edits.black_fide_id,
    checksum = edits.checksum
from (
    select distinct on (merged.game_key)
        former_games.*,
        merged.game_key as new_key
    from former_games
    inner join lifted on former_games.game_key = lifted.former_key
    inner join placed on lifted.rowid = placed.handle
    inner join merged on placed.game = merged.game
    where is_edited(former_games)
) as edits
where games.game_key = edits.new_key;
