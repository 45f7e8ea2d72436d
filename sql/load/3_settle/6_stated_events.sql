-- only if any: stated_events
-- Deletes what a reading said of its events, once none of its records is left.
delete from stated_events
where (source, reading) not in (
        select (all_records.source, all_records.reading) from all_records
        where all_records.source is not null
    );
