-- What the batch holds, which decides the steps it needs and the stored games it can meet.
-- A Lichess game can only repeat one of the same UTC day, so most of a large warehouse is never read.
select
    count(*) as games,
    count(*) filter (where is_moveless) as moveless,
    count(*) filter (where game_key < 0) as without_lichess_id,
    count(*) filter (where has_ambiguous_date) as ambiguous_dates,
    min(coalesce(lichess_day, date '0001-01-01')) filter (where game_key > 0) as first_day,
    max(coalesce(lichess_day, date '9999-01-01')) filter (where game_key > 0) as last_day
from staged;
