-- Marks the rows of `games` whose leading record its file no longer holds. Then nothing is pending any more.
update games set is_kept = true
from source_states as states
where games.source = states.source
    and states.is_judged
    and games.reading < states.last_reading
    and not is_kept;

create or replace temp view changed_games as
select * from games
where is_pending or game_key in (select changed.game_key from changed);

insert into touched select * from touched_by('changed_games');

update games set is_pending = false
where is_pending;

delete from sources
where source in getvariable('unwanted') and (not getvariable('only_kept') or (records = 0 and not is_feed));

update sources set
    is_pending = false, read_by_version = case when not (finished or is_feed) then read_by_version end
where is_pending;

update chessq set key_sum = (select coalesce(sum(games.game_key), 0) from games);
