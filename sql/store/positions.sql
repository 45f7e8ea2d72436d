-- Games deleted in the shell void every position, so that reading their source again brings them back.
update sources set resume_position = null
where (select games_stored from chessq) > (select count(*) from games);

merge into sources
using batch_sources on sources.source = batch_sources.source
when matched then
    update set
        resume_position = batch_sources.resume_position,
        read_at = getvariable('run_at'),
        first_nameless_row = case when batch_sources.is_known_file then sources.first_nameless_row end
when not matched then
    insert values (batch_sources.source, batch_sources.resume_position, getvariable('run_at'), null);
