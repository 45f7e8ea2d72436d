-- A table's rows as raw tags. Titles, totals and repeated headers are told from games by having neither
-- a rating nor a result.
create or replace temp view table_rows as
select
    * replace (
        case when result = white then '1-0' when result = black then '0-1' else result end as result,
        -- The scanner reads one game a line. A column of move counts holds no squares, so it gives no plies.
        concat(moves, chr(10)) as moves
    ),
    case
        when plausible_rating(read_rating(white_elo)) is not null then 'game'
        when plausible_rating(read_rating(black_elo)) is not null then 'game'
        when coalesce(white_elo, black_elo, result, white, black, date, event) is null then 'blank'
        when score_of(result_code(result)) is not null then 'game'
        else 'other'
    end as kind
from table_fields;
