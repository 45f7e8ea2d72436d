-- Records that share no key with another become games as they are. The others stay in `lifted`.
set variable holders = (
    select map(list(source), list(holder)) from sources
    where holder is not null
);
set variable has_version_1 = (select count(*) > 0 from sources where version_1 is not null);
set variable has_other_lots = (select count(*) > 1 or max(reading) > 1 or getvariable('has_version_1') from sources);

create or replace temp view loose as
with unplaced as (
    select
        *,
        arrival as handle
    from arrivals
    union all by name
    select
        *,
        -1 - rowid as handle
    from lifted
),

dated as (
    select
        unplaced.*,
        settled_day(unplaced.played_on, unplaced.ambiguous_day, settled.is_day_first) as day,
        coalesce(day - coalesce(unplaced.played_on, unplaced.ambiguous_day), 0)::integer as days_moved
    from unplaced
    left join sources as settled
        on unplaced.source = settled.source and unplaced.reading = settled.reading and not unplaced.is_kept
)

select
    * exclude (arrival, day, days_moved) replace (
        day as played_on,
        started_at + to_days(days_moved) as started_at,
        ended_at + to_days(days_moved) as ended_at
    )
from dated;

create or replace temp table suspects as
with loose_keys as materialized (
    select * from keys_of('loose')
),

every_key as (
    select * from loose_keys
    union all
    select * from keys_of('stored_records')
    where key in (select loose_keys.key from loose_keys)
)

select handle from loose_keys
where key in (
        select every_key.key from every_key
        group by every_key.key
        having min(every_key.lot) != max(every_key.lot) or (count(*) > 1 and bool_or(every_key.within_lot))
    )
union
select -1 - rowid from lifted
where former_key in (
        select former_games.game_key from former_games
        where is_edited(former_games)
    );

insert into games by name
select columns(lambda name: name in getvariable('game_columns'))
from (
    select * replace (checksum_of(loose) as checksum) from loose
    anti join suspects using (handle)
);

create or replace temp table placed_keys as
select game_key from loose
where game_key < 0;

create or replace temp table lifted as
select * exclude (handle) from loose
semi join suspects using (handle);

-- The games that this commit adds, changes or removes, before and after. Lichess's need no further steps.
create or replace temp view touched as
select * from former_games
where game_key < 0
union all by name
select * exclude (link) from games
where game_key in (
        select placed_keys.game_key from placed_keys
        union all
        select lifted.game_key from lifted
        where lifted.game_key < 0
    );
