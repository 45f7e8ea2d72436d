-- only if any: source_states where is_reread
-- Where a file gives a record exactly as before, the new record is deleted. The earlier one, with the user's
-- edits, joins the new reading. Of several alike, the first new one matches the first earlier one, and so on.
create or replace temp table read_again as
with newer as not materialized (
    select * from all_records
    where is_reread and is_pending and not is_older
),

numbered as materialized (
    select
        columns('^(stored_row|in_games|game_key|record|reading|is_older|is_kept|is_withdrawn)$'),
        hash(source, all_values, row_number() over (
            partition by source, all_values, is_older order by is_withdrawn, is_kept, record
        )) as self
    from all_records
    where is_reread and (is_older or is_pending)
        and hash(white, black, white_elo) in (
            select hash(newer.white, newer.black, newer.white_elo) from newer
        )
)

select
    newer.*,
    older
from numbered as newer
inner join numbered as older on newer.self = older.self and older.is_older and not newer.is_older
order by older.stored_row;  -- an update is many times faster in the table's order

delete from games
where rowid in (select read_again.stored_row from read_again);

delete from copies
where -1 - rowid in (select read_again.stored_row from read_again);

update games set
    reading = pairs.reading,
    record = pairs.record,
    is_kept = false,
    is_withdrawn = false,
    is_read_again = true
from read_again as pairs
where games.rowid = pairs.older.stored_row;

update copies set
    reading = pairs.reading,
    record = pairs.record,
    is_kept = false,
    is_withdrawn = false,
    is_read_again = true
from read_again as pairs
where copies.rowid = -1 - pairs.older.stored_row;

insert into changed
select older.game_key from read_again
where record != older.record or older.is_kept;

insert into affected
select older.game_key from read_again
where not older.in_games or older.is_withdrawn;
