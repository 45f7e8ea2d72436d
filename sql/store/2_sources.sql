-- Games deleted in the shell void every position, so that reading their source again brings them back.
set variable has_deletions = (select games_stored > (select count(*) from games) from chessq);

update sources set cursor = null
where getvariable('has_deletions');

delete from copies
where getvariable('has_deletions') and game_key not in (
        select games.game_key from games
        where games.has_copies
    );

-- One row per source of the batch, as it stands after it. A file's first game starts a new reading.
create or replace temp table current_sources as
with shown as (
    select
        source_number,
        count(*) as records,
        bool_or(is_bare(staged)) as has_bare_rows,
        bool_and(shows_day_first) as is_day_first
    from staged
    group by source_number
),

continued as (
    select
        batch_sources.*,
        batch_sources.first_record is null as is_feed,
        coalesce(batch_sources.first_record = 0, false) as is_new_reading,
        case when is_feed then 1 else coalesce(sources.reading, 0) + is_new_reading::integer end as reading,
        case when is_feed then coalesce(sources.records, 0) else 0 end as records_before,
        -- One date with the month first outweighs any number with the day first.
        least(shown.is_day_first, case when not is_new_reading then sources.is_day_first end) as is_day_first,
        coalesce(shown.records, 0) as new_records,
        sources.holder,
        coalesce(sources.has_bare_rows or shown.has_bare_rows, shown.has_bare_rows, false) as has_bare_rows,
        coalesce(sources.read_by_version_1, false) as had_version_1,
        coalesce(had_version_1 and starts_with(batch_sources.version, sources.version_1), false)
            as is_as_in_version_1,
        case when not (is_as_in_version_1 and batch_sources.finished) then sources.version_1 end as version_1,
        getvariable('run_at')::timestamp as read_at,
        case when is_as_in_version_1 then sources.read_at else getvariable('run_at') end as added_at
    from batch_sources
    left join sources on batch_sources.source = sources.source
    left join shown on batch_sources.source_number = shown.source_number
)

select
    * replace (case when is_feed then records_before + new_records else records end as records),
    stable_key(source || '|' || reading) // 2 - 1 as first_key,
    had_version_1 and not (finished or is_feed) as read_by_version_1,
    finished and not is_feed as ends_reading,
    ends_reading and (reading > 1 or had_version_1) as overrules
from continued;

delete from sources
where source in (select current_sources.source from current_sources);

insert into sources by name
select columns(lambda name: name in getvariable('source_columns')) from current_sources;
