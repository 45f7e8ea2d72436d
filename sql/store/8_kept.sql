-- What an ended reading did not overrule, its file no longer holds. Such records are kept, and join that
-- reading, with places ahead of its own.
create or replace temp macro kept_place(game) as
game.record + case when game.is_kept then 0 else (game.reading - 1000000::bigint) * (1::bigint << 32) end;

create or replace temp view ended as
select
    source,
    reading
from current_sources
where overrules;

update games set reading = ended.reading, is_kept = true, record = kept_place(games)
from ended
where games.source = ended.source and games.reading < ended.reading;

update copies set reading = ended.reading, is_kept = true, record = kept_place(copies)
from ended
where copies.source = ended.source and copies.reading < ended.reading;
