-- These event_sides in rounds, given their event_shapes. In a knockout a round is a stage, and in a match it
-- is a game. A game without a number takes its place among its players'. `leg` counts a pair's games in a
-- round. `playoff` marks the games that decide places and add no points: an 'armageddon' after a level
-- meeting, or a 'play-off' after the last round.
create or replace macro numbered_sides(sides, shapes) as table
    with placed as (
        select
            side.*,
            shape.system,
            shape.games_per_round,
            speed_order(side.speed) > speed_order(shape.usual_speed) and side.speed in ('rapid', 'blitz')
                as is_faster,
            coalesce(
                case when shape.system = 'knockout' then ties.stage end,
                case when shape.system is distinct from 'match' then side.tagged_round end,
                max(side.nth) over (partition by side.game_key)
            )::integer as round
        from query_table(sides) as side
        inner join query_table(shapes) as shape using (pool, event)
        left join event_ties(sides) as ties using (pool, event, player, opponent)
    ),

    counted as (
        select
            *,
            row_number() over meeting::integer as leg,
            leg = games_per_round and sum(points - 0.5) over meeting = 0 as ends_level,
            coalesce(system, '') not in ('knockout', 'match', 'team') and leg > games_per_round
            and sum(points - 0.5) over (meeting rows between unbounded preceding and 1 preceding) = 0
                as follows_level
        from placed
        window meeting as (partition by pool, event, player, opponent, round order by nth)
    ),

    -- An extra game at the event's own speed is Armageddon only if most level meetings have one.
    in_legs as materialized (
        select
            * exclude (ends_level, follows_level),
            follows_level
            and (is_faster or 2 * count_if(follows_level) over whole >= count_if(ends_level) over whole)
                as is_armageddon,
            count(*) over (partition by pool, event, round) as turnout
        from counted
        window whole as (partition by pool, event)
    ),

    -- The last round at the event's own speed in which over half the usual number play.
    last_rounds as (
        select
            pool,
            event,
            max(round) filter (where 2 * turnout > most and (system = 'match' and is_faster) is not true)
                as last_round
        from (
            select
                *,
                median(turnout) over (partition by pool, event) as most
            from in_legs
        )
        where coalesce(system, '') not in ('knockout', 'team')
        group by pool, event
    ),

    scores as (
        select
            pool,
            event,
            sum(points) filter (where round <= last_round and is_armageddon is not true) as score,
            count_if(round > last_round) as later_games,
            bool_and(is_faster) filter (where round > last_round) as are_faster,
            score = max(score) over (partition by pool, event) as is_leader
        from in_legs
        inner join last_rounds using (pool, event)
        group by pool, event, player
    ),

    -- What follows is a play-off if it is all fast, or if only the leaders play it, and more than once.
    playoffs as (
        select
            pool,
            event
        from scores
        where later_games > 0
        group by pool, event
        having bool_and(are_faster) or (bool_and(is_leader) and max(later_games) > 1)
    )

    select
        in_legs.* exclude (system, games_per_round, is_faster, is_armageddon, turnout, tagged_round),
        case
            when playoffs.event is not null and round > last_round then 'play-off'
            when is_armageddon then 'armageddon'
        end as playoff
    from in_legs
    left join last_rounds using (pool, event)
    left join playoffs on in_legs.pool = playoffs.pool and in_legs.event = playoffs.event;

-- These numbered sides as they stood after a round. Before round 1, its pairings are known, and not its
-- results. Only a Swiss takes latecomers, so elsewhere each player keeps a row, with no round, that holds
-- their rating.
create or replace macro sides_after(sides, last_round, system) as table
    select
        * replace (
            is_played and round <= last_round as is_played,
            case when round <= last_round then points end as points
        )
    from query_table(sides)
    where round <= greatest(1, last_round)
        and (playoff is null or (playoff = 'armageddon' and last_round > 0))
    union all by name
    select
        pool,
        event,
        player,
        false as is_played,
        0 as nth,
        arg_min(rating, nth) as rating
    from query_table(sides)
    where system in ('round-robin', 'knockout')
    group by pool, event, player;
