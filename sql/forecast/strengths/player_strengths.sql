-- The standard deviation of a strength, in rating points. Some doubt stays however much a player plays.
create or replace macro strength_doubt(rating, recent_games) as
sqrt(20 ** 2 + 50 ** 2 * looseness(rating) / (1 + recent_games / 40));

-- One row per pool and person of these outlooks who has a strength, with the inputs and weights behind it.
-- A strength is the rating at which Elo would say what the forecast says of a player's usual game:
-- one against a typical opponent rated as theirs have been. The first three inputs are White's move.
-- Someone seen only against owners with far more games has none: those games say nothing of them that is
-- not as well said of the owner.
create or replace macro strengths_of(played, outlooks) as table
    with usual_games as (
        select
            model.*,
            outlook.player,
            outlook.games,
            outlook.recent_games,
            outlook.rating,
            outlook.usual_opponent,
            outlook.is_active,
            outlook.rating as white_elo,
            outlook.usual_opponent as black_elo,
            outlook.own as white,
            typical_player(model.typical, level_of(outlook.usual_opponent, model.levels)) as black
        from query_table(outlooks) as outlook
        inner join models_among(outlooks) as model on outlook.pool = model.pool
        anti join games_with_owners(played) as met
            on outlook.pool = met.pool and outlook.player = met.player and outlook.games = met.games
                and 3 * met.games <= met.least_owned
        where outlook.player is not null
    ),

    strengths as (
        select
            *,
            round(usual_opponent + list_inner_product(inputs[4:], weights[4:]) / gap_logit(1), 2) as strength,
            z_95() * strength_doubt(rating, recent_games) as margin
        from with_inputs('usual_games')
    )

    select
        pool,
        player,
        games,
        rating,
        strength,
        round(strength - margin, 2) as low,
        round(strength + margin, 2) as high,
        is_active,
        inputs,
        weights
    from strengths;

create or replace view player_strengths as  -- cached
with played as (
    select * from forecast_games()
),

everyone as (
    select * from days_played('played')
),

all_outlooks as (
    select * from outlooks_of('played', 'everyone', null)
)

select
    strengths.pool,
    strengths.player,
    players.name,
    strengths.* exclude (pool, player, inputs, weights)
from strengths_of('played', 'all_outlooks') as strengths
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
