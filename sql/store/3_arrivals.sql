-- One row per record of the batch, as it will be stored. The keys of a reading's records count on from one
-- number.
create or replace temp view arrivals as
select
    staged.* exclude (source_number, shows_day_first) replace (
        coalesce(staged.game_key, readings.first_key - readings.records_before - staged.record) as game_key,
        case when staged.game_key is null then readings.records_before + staged.record end as record,
        settled_day(staged, readings.is_day_first) as played_on,
        settled_time(staged.started_at, staged, readings.is_day_first) as started_at,
        settled_time(staged.ended_at, staged, readings.is_day_first) as ended_at
    ),
    staged.rowid as handle,
    readings.source,
    readings.reading,
    readings.added_at,
    false as is_kept,
    false as is_read_again
from staged
inner join current_sources as readings on staged.source_number = readings.source_number;

-- An unchanged source replaces all that version 1 took from it.
insert into outgoing
select
    source,
    1 as before_reading,
    false as only_kept
from current_sources
where ends_reading and is_as_in_version_1;

-- These have no bearing on any other game, and can be very many.
delete from games
using outgoing
where games.source = outgoing.source and is_outgoing(games, outgoing) and game_key > 0 and not has_copies;

-- The stored games that must be worked out again, because more is known of a source: the order of its days
-- and months, that its reading has ended, or that records of it go.
create or replace temp table waiting as
select all_records.game_key from all_records
inner join current_sources using (source, reading)
where
    current_sources.is_day_first is not null
    and all_records.ambiguous_day is not null
    and not all_records.is_kept
    and settled_day(all_records, current_sources.is_day_first) is distinct from all_records.played_on
union all
select copies.game_key from copies
inner join current_sources using (source)
where current_sources.overrules and copies.reading < current_sources.reading
union all
select all_records.game_key from all_records
inner join outgoing using (source)
where is_outgoing(all_records, outgoing);

create or replace temp view holders_in_doubt as
select source from sources
where
    has_bare_rows and finished
    and (
        holder is not null or (
            select count(*) > 1 from sources as others
            where others.has_bare_rows
        )
    )
    and exists (
        select source from outgoing
        union all
        select source from current_sources
        where ends_reading and has_bare_rows
    );
