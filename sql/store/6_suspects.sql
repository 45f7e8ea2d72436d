-- Records that share no key with another become games as they are. The others join the lifted.
set variable holders = (
    select map(list(source), list(holder)) from sources
    where holder is not null
);
set variable has_other_lots = (
    select count(*) > 1 or max(reading) > 1 or count(version_1) > 0 from sources
);
set variable has_version_1 = exists (
    select fingerprint from all_records
    where fingerprint < 0
    union all
    select fingerprint from lifted
    where fingerprint < 0
);

create or replace temp table suspects as
with arriving_keys as materialized (
    select * from keys_of('arrivals', 'staged')
),

every_key as (
    select * from arriving_keys
    union all
    select * from keys_of('stored_records', 'staged')
    where key in (select arriving_keys.key from arriving_keys)
)

select handle from arriving_keys
where key in (
        select every_key.key from every_key
        group by every_key.key
        having min(every_key.lot) != max(every_key.lot) or (count(*) > 1 and bool_or(every_key.within_lot))
    );

insert into games by name
select
    columns(lambda name: name in getvariable('game_columns')),
    checksum_of(arrivals) as checksum
from arrivals
anti join suspects using (handle);

insert into lifted by name
select
    columns(lambda name: name in getvariable('game_columns')),
    game_key as record_key
from arrivals
semi join suspects using (handle);
