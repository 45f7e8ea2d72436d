-- only if any: games where not is_pending and game_key < 0
-- Adds the stored records that share a clue with a sought one. No others can share a key with it.
set variable near_columns = (select list(name) from pragma_table_info('near'));

insert into near by name
with sought_clues as (select distinct unnest([unpack(columns('_clue$'))]) as clue from near),

stored_clues as (
    select
        stored_row,
        unnest([unpack(columns('_clue$'))]) as clue
    from comparable
    anti join sought_games using (game_key)
    where not is_pending
),

sharing as (
    select stored_row from stored_clues
    semi join sought_clues using (clue)
    where clue is not null
)

select
    stored_row as member,
    columns(lambda name: name in getvariable('near_columns'))
from comparable
semi join sharing using (stored_row);
