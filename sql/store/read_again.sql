-- A record that a new reading gives exactly as the last one did stays where it is, and joins the new reading.
set variable value_columns = (
    select list(name) from pragma_table_info('staged')
    where name in getvariable('game_columns') and name not in ('game_key', 'record', 'speed', 'rated_after')
);

create or replace temp table read_again as
with candidates as (
    select games.rowid as handle from games
    inner join current_sources on games.source = current_sources.source
    where
        games.reading = current_sources.reading - 1 and games.reading > 0 and not games.has_copies
        and hash(games.checksum, games.white_first, greatest(games.game_key, 0)) in (
            select hash(checksum_of(arrivals), arrivals.white_first, greatest(arrivals.game_key, 0))
            from arrivals
        )
),

both_readings as (
    select
        *,
        rowid as handle,
        true as is_stored
    from games
    where rowid in (select candidates.handle from candidates)
    union all by name
    select
        *,
        false as is_stored
    from arrivals
),

hashed as (
    select
        handle,
        is_stored,
        record,
        hash(
            source, greatest(game_key, 0), unpack(columns(lambda name: name in getvariable('value_columns')))
        ) as whole
    from both_readings
),

numbered as materialized (
    select
        *,
        row_number() over (partition by is_stored, whole order by record) as occurrence
    from hashed
)

select
    stored.handle as stored_row,
    stored.record as former_record,
    fresh.handle,
    fresh.record
from numbered as stored
inner join numbered as fresh using (whole, occurrence)
where stored.is_stored and not fresh.is_stored;

insert into merged_keys
select games.game_key from games
inner join read_again on games.rowid = read_again.stored_row
where read_again.record != read_again.former_record;

update games set
    reading = games.reading + 1, record = read_again.record, is_kept = false, is_read_again = true
from read_again
where games.rowid = read_again.stored_row;

delete from staged
where rowid in (select read_again.handle from read_again);
