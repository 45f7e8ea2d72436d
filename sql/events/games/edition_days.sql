-- The 3 of '3.14'.
create or replace macro round_number(round_tag) as
nullif(try_cast(regexp_extract(round_tag, '^\D{0,6}(\d{1,3})\b', 1) as integer), 0);

-- Games that name no event are taken for one, named after their file.
create or replace macro event_name(event, source) as coalesce(event, parse_filename(source), 'Unnamed');

-- Many events keep their name from one year or month to the next. An edition starts after a pause of 200
-- days, or after one of 20 if round 1 is played again. Each edition's name then ends in its year or day.
create or replace view edition_days as  -- cached
with days as (
    select
        pool,
        event_name(event, source) as tagged,
        played_on,
        year,
        bool_and(has_setup_date) as is_setup,
        count_if(round_number(round) = 1) as openers,
        max(round_number(round)) as last_round
    from filtered_games
    group by pool, tagged, played_on, year
    -- A server's everyday games are no event.
    having
        bool_and(is_playing_site) is not true
        or not regexp_matches(tagged, '(?i) game\b|^(live chess|let.s play!?)$')
),

-- A game without a sure day stands at the first sure day of its year, or else of its event.
placed as (
    select
        *,
        case when is_setup is not true then played_on end as sure_day,
        coalesce(
            sure_day,
            min(sure_day) over (partition by pool, tagged, year),
            played_on,
            make_date(year, 1, 1),
            min(played_on) over (partition by pool, tagged)
        ) as day
    from days
),

openings as (
    select
        *,
        2 * openers > max(openers) over namesakes or max(last_round) over namesakes is null as is_opening
    from placed
    window namesakes as (partition by pool, tagged)
),

starts as (
    select
        *,
        day - lag(day) over in_order as pause,
        pause > 200 or (
            pause > 20 and is_opening and count_if(is_opening) over in_order > 1
            and lag(last_round) over in_order > 1
        ) as is_start
    from openings
    window in_order as (partition by pool, tagged order by day, sure_day)
),

editions as (
    select
        *,
        coalesce(
            max(case when is_start then day end) over (partition by pool, tagged order by day),
            min(day) over (partition by pool, tagged)
        ) as start
    from starts
)

select
    pool,
    tagged,
    played_on,
    year,
    sure_day,
    is_opening,
    case count(distinct start) over namesakes
        when 0 then tagged
        when 1 then tagged
        when count(distinct year(start)) over namesakes then concat(tagged, ' (', year(start), ')')
        else concat(tagged, ' (', start, ')')
    end as event
from editions
window namesakes as (partition by pool, tagged);
comment on view edition_days is
'Internal. One row per pool, event as tagged and day, with its edition''s name.';

-- One row per event of these days. `eve` is the last day on which none of its games can have been played.
create or replace macro event_spans(some_days) as table
    select
        pool,
        event,
        any_value(tagged) as tagged,
        coalesce(min(sure_day), min(played_on) filter (where is_opening), min(played_on)) as first_day,
        max(played_on) as last_day,
        coalesce(bool_or(is_opening and sure_day is not null), false) as is_first_day_sure,
        min(year) as year,
        min(coalesce(played_on, make_date(year, 1, 1))) - 1 as eve
    from query_table(some_days)
    group by pool, event;

create or replace macro plain_name(event) as strip_accents(lower(event));

-- How well a typed name fits an event, from 1, or null: exactly, as a part, or by all its words and its year.
create or replace macro event_fit(event, tagged, year, typed) as
case
    when event = typed then 1
    when plain_name(typed) in (plain_name(event), plain_name(tagged)) then 2
    when contains(plain_name(event), plain_name(typed)) then 3
    when
        list_bool_and(list_transform(
            string_split(plain_name(typed), ' '),
            lambda word: contains(concat(plain_name(event), ' ', year), word)
        ))
        then 4
end;
