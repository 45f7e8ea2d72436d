-- What this commit adds, changes or removes, before and after. Lichess's games need no further steps.
create or replace temp table touched as
with changes as (
    select * from former_games
    union all by name
    select * from arrivals
    union all by name
    select * exclude (link) from games
    where game_key in (select merged_keys.game_key from merged_keys)
)

select
    columns('^(source|pool|event|year|stated_speed|stated_after|rated_after)$'),
    case when rated_after then columns('^(white|black)(_first|_last)?$') end
from changes
where game_key < 0;
