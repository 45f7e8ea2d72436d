-- One row per record of the batch, with its source and its keys. The keys of a reading's records count on
-- from one number. A side without a name has its rating in the place of the name's key.
create or replace temp view arrivals as
with readings as (
    select
        *,
        stable_key(source || '|' || reading) // 2 - 1 as first_key
    from current_sources
),

keyed as (
    select
        staged.* exclude (source_number, shows_day_first) replace (
            coalesce(staged.game_key, readings.first_key - readings.records_before - staged.record)
                as game_key,
            case when staged.game_key is null then readings.records_before + staged.record end as record
        ),
        staged.rowid as arrival,
        readings.source,
        readings.reading,
        readings.added_at,
        case when staged.game_key is null then coalesce(whites.first_word, staged.white_elo, 0) end
            as white_first,
        case when staged.game_key is null then coalesce(blacks.first_word, staged.black_elo, 0) end
            as black_first,
        whites.last_word as white_last,
        blacks.last_word as black_last
    from staged
    inner join readings on staged.source_number = readings.source_number
    left join staged_names as whites on staged.white = whites.player
    left join staged_names as blacks on staged.black = blacks.player
)

select
    *,
    game_key as record_key,
    false as has_copies,
    false as is_kept
from keyed;

-- An unchanged source replaces all that version 1 took from it.
insert into outgoing
select
    source,
    1 as before_reading,
    false as only_kept
from current_sources
where ends_reading and is_as_in_version_1;

-- The stored games that must be worked out again, because more is known of a source: the order of its days
-- and months, that its reading has ended, or that records of it go.
create or replace temp table wanted as
select records.game_key from records
inner join current_sources using (source, reading)
where
    current_sources.is_day_first is not null and records.ambiguous_day is not null and not records.is_kept
    and settled_day(records.played_on, records.ambiguous_day, current_sources.is_day_first)
    is distinct from records.played_on
union all
select copies.game_key from copies
inner join current_sources using (source)
where current_sources.overrules and copies.reading < current_sources.reading
union all
select records.game_key from records
inner join outgoing using (source)
where is_outgoing(records, outgoing);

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
