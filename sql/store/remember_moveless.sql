insert into moveless_rows
select
    source,
    record,
    row_key
from batch_moveless
where not is_finished;
