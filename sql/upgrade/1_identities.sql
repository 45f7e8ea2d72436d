-- Gives the games of version 1 what it takes to meet their copies. A long game's old key stands in for its
-- fingerprint.
create or replace temp table stored_names as
select * from name_keys('games');

update games set
    fingerprint = case when is_long(games.plies) then games.game_key when games.plies = 0 then 0 end,
    white_first = coalesce(keys.white_first, games.white_elo, 0),
    black_first = coalesce(keys.black_first, games.black_elo, 0),
    white_last = keys.white_last,
    black_last = keys.black_last
from (
    select
        games.rowid as place,
        whites.first_word as white_first,
        whites.last_word as white_last,
        blacks.first_word as black_first,
        blacks.last_word as black_last
    from games
    left join stored_names as whites on games.white = whites.player
    left join stored_names as blacks on games.black = blacks.player
    where games.game_key < 0
) as keys
where games.rowid = keys.place;

create or replace temp view touched as
select * exclude (link) from games;
