-- A table that could be read in two ways is refused before any of it is stored.
with results as (
    select
        kind,
        result_code(result) as code,
        count(*) as row_count,
        any_value(concat_ws(', ', white, black, white_elo, black_elo, result)) filter (
            where trim(overflow) not in ('', $end_mark)
        )
            as wide_row,
        bool_or(overflow = $end_mark) as reaches_end
    from table_rows
    group by kind, result
),

findings as (
    select
        coalesce(sum(row_count) filter (where kind = 'other'), 0)::bigint as not_games,
        coalesce(bool_or(reaches_end), false) as reaches_end,
        max(wide_row) filter (where kind = 'game') as wide_row,
        max(code) filter (
            where kind = 'game' and regexp_full_match(code, '-1(\.0)?|2(\.0)?|l|los[est]+|w[io]n')
        ) as other_code,
        max(code) filter (
            where kind = 'game'
            and regexp_full_match(code, '(\d\d?[-.])?(jan|feb)(-\d+)?|\d+[-/.]\d+[-/.]\d+')
        )
            as date_code,
        bool_or(kind = 'game' and coalesce(code, '') in ('', 'na', 'none', 'null'))
        and bool_or(code in ('white', 'black'))
        and not coalesce(bool_or(score_of(code) = 0.5), false) as has_blank_winner
    from results
)

select
    not_games,
    case
        when not reaches_end then 'has no rows, or a quote that is never closed'
        when wide_row is not null
            then 'has a row with more cells than the header ('
                || wide_row[:80]
                || '); put quotes around values that hold the separator'
        when other_code is not null
            then 'has the result "'
                || other_code
                || '", which does not say which colour won; write results as 1-0, 0-1 and 1/2-1/2'
        when date_code is not null
            then 'has the result "'
                || date_code
                || '": a spreadsheet has turned results into dates; enter them again as text'
        when has_blank_winner
            then 'has games with no winner and no draws; write "draw" for a draw, and * for no result'
    end as ambiguity
from findings;
