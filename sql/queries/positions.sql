-- No position holds once games have been deleted in the shell.
select
    source,
    version,
    options,
    records,
    dropped,
    finished,
    is_archive,
    cursor
from sources
where
    cursor is not null
    and (select chessq.games_stored from chessq) <= (select count(*) from games);
