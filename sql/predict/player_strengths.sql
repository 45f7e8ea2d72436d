-- The standard deviation of a strength, in rating points. Some doubt stays however much a player plays.
create or replace macro strength_doubt(rating, recent_games) as
sqrt(20 ** 2 + 50 ** 2 * looseness(rating) / (1 + recent_games / 40));

-- A strength is the rating at which Elo would say what the forecast says of a player's usual game:
-- one against a typical player rated as their opponents have been. The first three inputs are White's move.
create or replace view player_strengths as
with usual_games as (
    select
        *,
        rating as white_elo,
        usual_opponent as black_elo,
        own as white,
        typical_player(typical, level_of(usual_opponent, levels)) as black
    from (select * exclude (level) from outlooks_at(null))
),

strengths as (
    select
        *,
        round(usual_opponent + list_inner_product(inputs[4:], weights[4:]) / gap_logit(1), 2) as strength,
        z_95() * strength_doubt(rating, recent_games) as margin
    from with_inputs('usual_games')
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
