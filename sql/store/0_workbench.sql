-- A game with one record is that record. The records of any other game stand in `copies`.
create or replace temp view all_records as
select
    * exclude (link),
    game_key as record_key
from games
where not has_copies
union all by name
select * from copies;

-- A Lichess game can only repeat one of the same UTC day, so most of a large warehouse is never read.
create or replace temp view stored_records as
select
    *,
    game_key as handle
from all_records
where lichess_day is null
    or lichess_day between getvariable('first_day')::date and getvariable('last_day')::date;

create or replace temp table former_games as
select * exclude (link) from games
where false;

create or replace temp table lifted as
select
    *,
    game_key as record_key,
    game_key as former_key
from former_games;

create or replace temp table merged_keys (game_key bigint);

create or replace temp table outgoing (source varchar, before_reading integer, only_kept boolean);

-- Users may have added columns of their own.
set variable game_columns = (select list(name) from pragma_table_info('former_games'));
set variable copy_columns = (select list(name) from pragma_table_info('copies'));
set variable source_columns = (select list(name) from pragma_table_info('sources'));
