-- One row per distinct text that holds a date, a time of day or both.
create or replace temp table batch_dates as
with texts as (
    select distinct unnest([date, utc_date, end_date, end_time, event_date]) as written from raw_tags
),

halves as materialized (
    select
        written,
        case when contains(written, ':') then regexp_extract(
                lower(written),
                '^(?:(.*?)(?:t|,? +|,? at ))?(\d\d?:\d\d(?::\d\d)?)(?:\.\d+)? ?([ap]m)? ?'
                || '(pst|pdt|(?:gmt|utc|z)? ?(?:[-+]\d\d:?(?:\d\d)?)?)(.*)$',
                ['before', 'clock', 'half', 'zone', 'after']
            )
        end as parts,
        case when not contains(written, ':') then try_cast(written as double) end as number
    from texts
),

clocks as materialized (
    select
        written,
        case
            -- A spreadsheet counts days from the end of 1899. Unix time counts seconds or milliseconds.
            when number between 1e4 and 8e4 then timestamp '1899-12-30' + to_seconds(round(number * 86400))
            when number between 1e8 and 5e9 then epoch_ms((number * 1000)::bigint)
            when number between 1e11 and 5e12 then epoch_ms(number::bigint)
        end as counted_time,
        case
            when parts['clock'] != '' then parts['before'] || ' ' || parts['after']
            when counted_time is null then written
        end as day_text,
        try_cast(nullif(parts['clock'], '') as time) + to_hours(case
            when parts['half'] = 'pm' and parts['clock'] not like '12%' then 12
            when parts['half'] = 'am' and parts['clock'] like '12%' then -12
            else 0
        end) as clock,
        case parts['zone']
            when '' then 0 when 'pst' then -800 when 'pdt' then -700
            else try_cast(rpad(replace(ltrim(parts['zone'], 'gmtucz '), ':', ''), 5, '0') as integer)
        end as zone  -- hours and minutes ahead of UTC, as in 530
    from halves
),

day_words as (
    select
        day_text,
        regexp_replace(
            keyword(day_text), '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+|\W+\(?(mon|tue|wed|thu|fri|sat|sun)[a-z]*\)?$', ''
        ).regexp_replace('(\d)(st|nd|rd|th)\b', '\1') as words
    from (select distinct day_text from clocks)
),

pieces as (
    select
        *,
        regexp_extract(
            words, '^(\d{4})(?:[-./ ]+([\d?]{1,2})(?:[-./ ]+([\d?]{1,2}))?|(\d\d)(\d\d))?(\D|$)',
            ['y', 'm', 'd', 'mm', 'dd']
        ) as iso,
        regexp_extract(words, '^([\d?]{1,2})([-./]) ?([\d?]{1,2})[-./] ?(\d{4}|\d\d)(\D|$)', ['a', 'mark', 'b', 'y'])
            as local
    from day_words
),

readings as (
    select
        *,
        case when length(local['y']) = 2 then year(try_strptime(local['y'], '%y'))::varchar else local['y'] end
            as last_year,
        try_cast(concat_ws('-', last_year, local['b'], local['a']) as date) as day_first,
        try_cast(concat_ws('-', last_year, local['a'], local['b']) as date) as month_first,
        coalesce(
            try_cast(concat_ws('-', iso['y'], iso['m'] || iso['mm'], iso['d'] || iso['dd']) as date),
            try_strptime(
                regexp_replace(words, '[-,. ]+', ' ', 'g'),
                ['%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y']
            )::date
        ) as plain_day
    from pieces
),

days as (
    select
        day_text,
        coalesce(plain_day, day_first, month_first) as any_day,
        case when year(any_day) between 1400 and 2999 then any_day end as day,
        coalesce(
            year(day), try_cast(last_year as integer), try_cast(regexp_extract(words, '\b([12]\d{3})\b', 1) as integer)
        )::integer as year,
        coalesce(day_first != month_first, false) as is_ambiguous,
        local['mark'] = '.' as is_dotted,
        case when (day_first is null) != (month_first is null) then month_first is null end as shows_day_first
    from readings
)

select
    written,
    coalesce(day, counted_time::date) as day,
    -- 03/04/2020 has no sure day until the store has seen the rest of its file. 03.04.2020 has the day first.
    case when not is_ambiguous or is_dotted then day else counted_time::date end as sure_day,
    case when is_ambiguous then day end as ambiguous_day,
    shows_day_first,
    coalesce(case when year >= 1400 then year end, year(counted_time)::integer) as year,
    -- The time from the day's start in UTC. A date that a table stores as a midnight has none.
    case
        when (clock = time '00:00' and day is not null) or counted_time::time = time '00:00' then null
        else to_seconds(epoch(coalesce(clock, counted_time::time))) - to_minutes(coalesce(zone // 100 * 60 + zone % 100, 0))
    end as utc_clock
from clocks
left join days using (day_text);
