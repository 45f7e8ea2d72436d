-- The standard deviation of a strength, in rating points. Some doubt stays however much a player plays.
create or replace macro strength_doubt(rating, recent_games) as
sqrt(20 ** 2 + 50 ** 2 * looseness(rating) / (1 + recent_games / 40));

-- The rating points that these inputs are worth, beyond those of a typical player.
create or replace macro edge_over(inputs, typical_inputs, weights) as
(
    list_inner_product(inputs, weights[-len(inputs):])
    - list_inner_product(typical_inputs, weights[-len(inputs):])
) / gap_logit(1);

create or replace view player_strengths as
with strengths as (
    select
        *,
        round(rating + edge_over(own.inputs, typical_player(typical, level).inputs, weights), 2) as strength,
        z_95() * strength_doubt(rating, recent_games) as margin
    from outlooks_at(null)
)

select
    strengths.pool,
    strengths.player,
    players.name,
    strengths.games,
    strengths.rating,
    strengths.strength,
    round(strengths.strength - strengths.margin, 2) as low,
    round(strengths.strength + strengths.margin, 2) as high,
    strengths.is_active
from strengths
inner join players on strengths.player = players.player;
comment on view player_strengths is
'One row per pool and person: their latest rating, and the one at which the forecast expects them to play.';

-- The active players by 'underrated', 'overrated' or 'strength', largest pool first.
-- Unless told otherwise, it takes those with 5 games or more, or with as many as any has.
create or replace macro ranked_players(sort, min_games) as table
    select * exclude (is_active) from player_strengths
    where is_active
    qualify games >= coalesce(min_games, least(5, max(games) over (partition by pool)))
    order by
        sum(games) over (partition by pool) desc,
        pool asc,
        case sort
            when 'underrated' then rating - strength when 'overrated' then strength - rating else -strength
        end asc,
        games desc,
        player asc;
