create or replace temp view arrivals as
select
    staged.* exclude (source_number, is_moveless, has_ambiguous_date)
    replace (case when staged.game_key < 0 then staged.record end as record),
    batch_sources.source,
    getvariable('run_at') as added_at,
    staged.rowid as arrival
from staged
inner join batch_sources on staged.source_number = batch_sources.source_number;

create or replace temp table repeated_keys as
select game_key from staged
group by game_key
having count(*) > 1
union
select game_key from games
where
    (
        lichess_day is null
        or lichess_day between getvariable('first_day')::date and getvariable('last_day')::date
    )
    and game_key in (select staged.game_key from staged);

insert into games by name
select * exclude (arrival) from arrivals
anti join repeated_keys using (game_key);
