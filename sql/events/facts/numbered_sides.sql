-- These event_sides in rounds, given their event_shapes. In a knockout a round is a stage, and in a match it
-- is a game. A game without a number takes its place among its players'. `leg` counts a pair's games in a
-- round. `playoff` marks the games that decide places and add no points: an 'armageddon' after a level
-- meeting, or a 'play-off' after the last round.
create or replace macro numbered_sides(sides, shapes) as table
    with knockout_sides as (
        select side.* from query_table(sides) as side
        semi join query_table(shapes) as shape
            on side.pool = shape.pool and side.event = shape.event and shape.system = 'knockout'
    ),

    places as (
        select
            stored_row,
            max(nth) as place
        from query_table(sides)
        group by stored_row
    ),

    -- Only the columns that the windows below need, since each window sorts them all.
    placed as (
        select
            columns('^(stored_row|is_white|nth|points|system|games_per_round)$'),
            hash(pool, event) as event_key,
            player,
            opponent,
            speed_order(side.speed) > speed_order(shape.usual_speed) and side.speed in ('rapid', 'blitz')
                as is_faster,
            coalesce(
                ties.stage, case when system is distinct from 'match' then tagged_round end, place
            )::integer as round
        from query_table(sides) as side
        inner join query_table(shapes) as shape using (pool, event)
        inner join places using (stored_row)
        left join event_ties('knockout_sides') as ties using (pool, event, player, opponent)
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
        window meeting as (partition by event_key, player, opponent, round order by nth)
    ),

    -- An extra game at the event's own speed is Armageddon only if most level meetings have one.
    in_legs as (
        select
            * exclude (ends_level, follows_level),
            follows_level
            and (is_faster or 2 * count_if(follows_level) over whole >= count_if(ends_level) over whole)
                as is_armageddon,
            count(*) over (partition by event_key, round) as turnout
        from counted
        window whole as (partition by event_key)
    ),

    -- The last round at the event's own speed in which over half the usual number play.
    last_rounds as (
        select
            event_key,
            max(round) filter (where 2 * turnout > most and (system = 'match' and is_faster) is not true)
                as last_round
        from (
            select
                *,
                median(turnout) over (partition by event_key) as most
            from in_legs
        )
        where coalesce(system, '') not in ('knockout', 'team')
        group by event_key
    ),

    scores as (
        select
            event_key,
            sum(points) filter (where round <= last_round and is_armageddon is not true) as score,
            count_if(round > last_round) as later_games,
            bool_and(is_faster) filter (where round > last_round) as are_faster,
            score = max(score) over (partition by event_key) as is_leader
        from in_legs
        inner join last_rounds using (event_key)
        group by event_key, player
    ),

    -- What follows is a play-off if it is all fast, or if only the leaders play it, and more than once.
    playoffs as (
        select event_key from scores
        where later_games > 0
        group by event_key
        having bool_and(are_faster) or (bool_and(is_leader) and max(later_games) > 1)
    )

    select
        side.* exclude (tagged_round),
        round,
        leg,
        case
            when playoffs.event_key is not null and round > last_round then 'play-off'
            when is_armageddon then 'armageddon'
        end as playoff
    from in_legs
    inner join query_table(sides) as side using (stored_row, is_white)
    left join last_rounds using (event_key)
    left join playoffs on in_legs.event_key = playoffs.event_key;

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
