-- The relations that the steps of settling share.
set variable lacks_colours = exists (
    select 1 from games
    where lacks_colours
    union all
    select 1 from copies
    where lacks_colours
);

create or replace temp view source_states as
select
    columns('^(source|is_feed|is_day_first|covering_source|finished|first_reading)$'),
    (row_number() over (order by source))::integer as source_number,
    reading as last_reading,
    is_pending as is_changed,
    is_pending and reading > 1 as is_reread,
    is_pending and finished and not is_feed as has_ended,
    has_ended and not is_damaged as is_judged,
    read_by_version is not null as judges_kept
from sources;

-- One row per row of `games` and of `copies`, with its values as they were read. stored_row names it until
-- rows move: it is the rowid in `games`, and counts down from -1 in `copies`.
create or replace temp view stored_rows as
with both_tables as (
    select
        -- each: editable
        read_the_column as the_column,
        -- each: as_read derived bookkeeping
        the_column,  -- noqa: AL08
        game_key as record_key,
        rowid as stored_row,
        true as in_games
    from games
    union all
    select
        -- each: editable as_read derived bookkeeping
        the_column,
        record_key,
        -1 - rowid as stored_row,
        false as in_games
    from copies
)

select
    *,
    reading < last_reading as is_older,
    -- `chessq remove` names sources in the variable `unwanted`: whole, or for their kept records alone.
    list_contains(getvariable('unwanted'), source)
    and (is_kept or not getvariable('only_kept')) as is_unwanted,
    -- A pairing is a game that awaits its result.
    coalesce(white_score, white_awarded, black_awarded) is null and set_aside is null as is_pairing,
    -- A bare row says too little to be known in another table: it has no moves, id or clock, and either no
    -- names or nothing but names.
    game_key < 0
    and coalesce(plies, 0) = 0
    and site_key is null
    and coalesce(started_at, ended_at) is null
    and (
        coalesce(white, black) is null
        or (coalesce(year, period, white_elo, black_elo) is null and event is null)
    ) as is_bare,
    -- Equal for records that say the same of the game itself.
    hash(
        white, black, white_elo, black_elo, white_fide_id, black_fide_id, white_score, round, event, year,
        coalesce(ambiguous_day, played_on), period, started_at::time, ended_at::time,
        coalesce(fingerprint, nullif(plies, 0)), site_key, lacks_colours
    ) as content,
    -- Equal for records that were read alike in every column.
    hash(
        -- each: editable as_read
        the_column,
        greatest(game_key, 0)
    ) as all_values
from both_tables
left join source_states using (source)
where in_games or not is_pending or is_changed;

-- A game with one record is that record. The records of any other game stand in `copies`.
create or replace temp view all_records as
select * from stored_rows
where not (in_games and has_copies);

-- What matching reads. A Lichess game needs none, as its id is its key. The records of one *origin*, which
-- here is a reading, are different games unless their moves or ids show otherwise.
create or replace temp view comparable as
select
    columns('^(stored_row|source(_number)?|record|(game|site|table)_key|content|has_old_edit|fingerprint)$'),
    columns('^(is_(pending|older|reread|read_again|feed|playing_site)|stated_speed|has_setup_date)$'),
    columns('^((white|black)(_elo|_fide_id|_first|_score|_awarded)?|played_on|period|event|round)$'),
    hash(source, reading) as origin,
    started_at::time as start_time,
    ended_at::time as end_time,
    coalesce(ended_at, case when white is null or black is null then started_at end) as moment,
    case when has_setup_date is not true then played_on end as sure_day,
    case when has_setup_date is not true then coalesce(year, -period) end as sure_year,
    case when is_bare then hash(coalesce(covering_source, source)) end as bare_table,
    coalesce(plies, 0) as plies,
    coalesce(plies >= 50, false) as is_long,
    coalesce(plies > 0, false) and fingerprint is not null as has_line,
    coalesce(white, black) is not null as has_name,
    is_pairing,
    lacks_colours,
    -- Two records of one game share one of these clues. A surname may be either of two words.
    clue(site_key, 'site') as site_clue,
    clue(table_key, source_number) as table_clue,
    clue(case when plies >= 50 then fingerprint end, 'line') as line_clue,
    clue(moment::time, case when white_elo + black_elo is not null then hash(white_elo, black_elo) end)
        as clock_clue,
    clue(clue(source_number, round), clue(white_fide_id, black_fide_id)) as fide_clue,
    clue(white_first, black_first) as names_clue,
    clue(white_last, black_first) as white_last_clue,
    clue(white_first, black_last) as black_last_clue,
    clue(white_last, black_last) as both_last_clue,
    -- Beside a game without colours, the two players may stand either way round.
    case when getvariable('lacks_colours') then clue(black_first, white_first) end as turned_clue,
    case when getvariable('lacks_colours') then clue(black_last, white_first) end as turned_black_last_clue,
    case when getvariable('lacks_colours') then clue(black_first, white_last) end as turned_white_last_clue,
    case when getvariable('lacks_colours') then clue(black_last, white_last) end as turned_both_last_clue
from all_records
where game_key < 0;

-- The games that must be worked out again, and those whose change only 4_derive must hear of.
create or replace temp table affected (game_key bigint);
create or replace temp table changed (game_key bigint);
-- The older records that their source has now given in another form.
create or replace temp table corrections (stored_row bigint, correction bigint, is_sure boolean);
create or replace temp table touched as select * from touched_by('games')
where false;
