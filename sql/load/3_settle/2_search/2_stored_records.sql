-- only if any: games where not is_pending and game_key < 0
-- Adds the stored records that share a clue with a sought one. No others can share a key with it.
set variable near_columns = (select list(name) from pragma_table_info('near'));

insert into near by name
with stored_clues as (
    select
        stored_row,
        unnest([unpack(columns('_clue$'))]) as clue
    from comparable
    where not is_pending and game_key not in (select sought_games.game_key from sought_games)
),

sharing as (
    select stored_row from stored_clues
    where clue in (select unnest([unpack(columns('_clue$'))]) from near)
)

select
    stored_row as member,
    columns(lambda name: name in getvariable('near_columns'))
from comparable
semi join sharing using (stored_row);
