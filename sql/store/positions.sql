-- Games deleted in the shell void every position, so that reading their source again brings them back.
update sources set cursor = null
where (select games_stored from chessq) > (select count(*) from games);

create or replace temp table placed as
select
    batch_sources.* exclude (source_number, first_record, is_finished, is_known_file),
    getvariable('run_at') as read_at,
    case when batch_sources.is_known_file then sources.first_nameless_row end as first_nameless_row
from batch_sources
left join sources using (source);

delete from sources
where source in (select placed.source from placed);

insert into sources by name
select * from placed;
