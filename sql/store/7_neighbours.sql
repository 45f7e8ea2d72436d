-- The stored games that share a key with a lifted record. They are lifted in turn, until there are none.
create or replace temp view lifted_records as
select
    *,
    rowid as handle
from lifted;

create or replace temp table wanted as
select distinct handle as game_key from keys_of('stored_records', 'lifted')
where key in (select lifted_keys.key from keys_of('lifted_records', 'lifted') as lifted_keys);
