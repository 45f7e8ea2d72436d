create or replace view player_performances as  -- shared
with opponents as (
    select
        { 'pool': pool, 'breakdown': breakdown, 'part': part } as group_key,
        opponent_rating,
        count(*) as games,
        sum(score) as points
    from player_parts
    where opponent_moved is null and breakdown != 'ending'
    group by all
)

select
    unnest(group_key),
    rating as performance
from rating_for_score('opponents');
comment on view player_performances is
'Internal. One row per part of player_record that has a performance rating.';
