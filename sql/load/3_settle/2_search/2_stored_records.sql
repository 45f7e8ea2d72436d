-- only if any: games where not is_pending and game_key < 0
-- Adds the stored records that share a clue with a sought one. No others can share a key with it.
set variable near_columns = (select list(name) from pragma_table_info('near'));

insert into near by name
with clues as materialized (select distinct unnest([unpack(columns('_clue$'))]) as clue from near)

select
    stored_row as member,
    columns(lambda name: name in getvariable('near_columns'))
from comparable
where not is_pending and coalesce(unpack(nullif(columns('_clue$') in (select clues.clue from clues), false)))
    and game_key not in (select sought_games.game_key from sought_games);
