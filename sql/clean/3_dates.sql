-- Each distinct date of the batch is read once.
create or replace temp table batch_dates as
with combinations as (
    select
        dates_key,
        any_value(source_number) as source_number,
        any_value([date, utc_date, end_date, event_date]) as written
    from raw_games
    group by dates_key
),

texts as (
    select
        dates_key,
        source_number,
        unnest(['date', 'utc', 'end', 'event']) as tag,
        keyword(unnest(written)) as written
    from combinations
),

pieces as (
    select
        *,
        regexp_extract(
            written,
            '^(\d{4})(?:[-./ ]+([\d?]{1,2})(?:[-./ ]+([\d?]{1,2}))?|(\d\d)(\d\d))?(\D|$)',
            ['y', 'm', 'd', 'mm', 'dd']
        )
            as year_first,
        regexp_extract(
            written, '^([\d?]{1,2})([-./]) ?([\d?]{1,2})[-./] ?(\d{4}|\d\d)(\D|$)', ['a', 'mark', 'b', 'y']
        )
            as year_last,
        try_cast(year_last['a'] as integer) as first_number,
        try_cast(year_last['b'] as integer) as second_number,
        try_cast(written as double) as serial
    from texts
    where written is not null
),

-- 03/04/2020 is read as the file's other dates show, and keeps only its year if they do not.
orders as (
    select
        *,
        case
            when first_number > 12 or first_number = second_number then true
            when second_number > 12 then false
            when bool_or(second_number > 12) over (partition by source_number) then false
            when
                bool_or(first_number > 12) over (partition by source_number) or year_last.mark = '.'
                then true
        end as is_day_first,
        case
            when length(year_last.y) = 2 then year(try_strptime(year_last.y, '%y'))
            else try_cast(year_last.y as integer)
        end as last_year
    from pieces
),

days as (
    select
        *,
        coalesce(
            try_cast(
                concat_ws(
                    '-', year_first.y, year_first.m || year_first.mm, year_first.d || year_first.dd
                ) as date
            ),
            try_cast(last_year || '-' || case
                when is_day_first then second_number || '-' || first_number
                when not is_day_first then first_number || '-' || second_number
            end as date),
            try_strptime(
                written, ['%d %b %Y', '%d %B %Y', '%b %d, %Y', '%B %d, %Y', '%d-%b-%y', '%d-%b-%Y']
            )::date,
            case
                -- a spreadsheet's days
                when serial between 1e4 and 8e4 then date '1899-12-30' + floor(serial)::integer
                when serial between 1e8 and 5e9 then epoch_ms((serial * 1000)::bigint)::date
                when serial between 1e11 and 5e12 then epoch_ms(serial::bigint)::date
            end
        ) as any_day,
        case when year(any_day) between 1400 and 2999 then any_day end as day,
        coalesce(year(day), last_year, try_cast(regexp_extract(written, '\b([12]\d{3})\b', 1) as integer))
            as any_year
    from orders
),

by_tag as (
    select
        dates_key,
        max(day) filter (where tag = 'date') as tagged_day,
        max(day) filter (where tag = 'utc') as utc_day,
        max(day) filter (where tag = 'end') as end_day,
        arg_min(any_year, tag = 'event') filter (where any_year >= 1400 and tag in ('date', 'event'))
            as tagged_year,
        bool_or(tag = 'date' and day is null and first_number is not null and is_day_first is null)
            as is_ambiguous,
        max(try_cast(last_year || '-' || second_number || '-' || first_number as date)) filter (
            where tag = 'date' and greatest(first_number, second_number) <= 12 and first_number != second_number
        ) as ambiguous_day,
        bool_or(first_number > 12) filter (where greatest(first_number, second_number) > 12) as shows_day_first
    from days
    group by dates_key
)

select
    dates_key,
    utc_day,
    end_day,
    is_ambiguous,
    ambiguous_day,
    shows_day_first,
    coalesce(tagged_day, utc_day, end_day) as played_on,
    coalesce(year(played_on), tagged_year)::integer as year
from by_tag;
