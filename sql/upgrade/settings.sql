-- Offers the games of version 1 to clean/5_settings as if they were being read, so that one rule gives speeds.
create or replace temp table batch_sources as
select
    0 as source_number,
    null::varchar as given_pool;

create or replace temp view raw_games as
select
    rowid as stored_row,
    hash(event, site, time_control) as setting_key,
    0 as source_number,
    event,
    site as place,
    time_control,
    null::varchar as link_host,
    null::varchar as speed,
    null::varchar as event_type,
    null::varchar as broadcast,
    null::varchar as pool,
    null::varchar as table_fields
from games
where game_key < 0;
