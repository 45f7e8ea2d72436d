-- Takes the wanted games out of the warehouse, and their records into `lifted`, to be placed again.
-- Outgoing records end here.
insert into former_games by name
select * exclude (link) from games
where game_key in (select wanted.game_key from wanted) and (game_key < 0 or is_edited(games));

insert into lifted by name
select
    all_records.* replace (
        record_key as game_key,
        false as has_copies,
        settled_day(all_records, is_day_first) as played_on,
        settled_time(started_at, all_records, is_day_first) as started_at,
        settled_time(ended_at, all_records, is_day_first) as ended_at,
        -- What was derived from other games is derived again.
        coalesce(stated_speed, usual_speed(pool, event)) as speed,
        coalesce(stated_after, false) as rated_after,
        null as white_change,
        null as break_in_history
    ),
    game_key as former_key
from all_records
left join current_sources
    on all_records.source = current_sources.source
        and all_records.reading = current_sources.reading
        and not is_kept
anti join outgoing on all_records.source = outgoing.source and is_outgoing(all_records, outgoing)
where game_key in (select wanted.game_key from wanted);

-- While a reading goes on, a record that was read again is still the partner of its earlier self.
insert into lifted by name
select lifted.* replace (lifted.reading - 1 as reading, false as is_read_again) from lifted
inner join sources using (source, reading)
where lifted.is_read_again
    and (not sources.finished or source in (select current_sources.source from current_sources));

update lifted set is_read_again = false
where is_read_again;

delete from games
where game_key in (select wanted.game_key from wanted);

delete from copies
where game_key in (select wanted.game_key from wanted);
