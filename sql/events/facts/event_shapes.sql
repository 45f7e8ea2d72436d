-- One row per event: its told_facts, and what must be known before its games can be set in rounds.
create or replace macro event_shapes(sides, told) as table
    with totals as (
        select
            pool,
            event,
            count(distinct player) as players,
            count(tagged_round) > count(*) / 2 or players = 2 as has_rounds,
            count(team) > 0 as names_teams
        from query_table(sides)
        group by pool, event
    ),

    -- In a knockout one of each tie plays on, no loser does, and nobody enters late. The last two stages may
    -- hold a match for third place. An open's top boards can pass for that at first, so it takes three
    -- stages, or two with matches of several games, or the event's name.
    brackets as (
        select
            pool,
            event,
            count_if(lead < 0 and plays_on) <= 2 + count(*) / 100
            and count_if(nth_tie = 1 and stage > 2) <= count(*) / 100
            and coalesce(
                avg((plays_on != opponent_plays_on)::integer) filter (
                    where stage < least(greatest(2, stages - 1), stages)
                )
                >= 0.9,
                true
            )
            and (
                max(stage) >= 3 or (max(stage) = 2 and avg(games) filter (where stage = 1) >= 2)
                or name_holds(event, 'world cup|k\.?o|knock.?out')
            ) as is_bracket
        from (
            select
                *,
                max(stage) over (partition by pool, event) as stages
            from event_ties(sides)
        )
        group by pool, event
    ),

    -- Teams meet on several boards at once. Countries, which also stand in the tags for teams, do not.
    matches as (
        select
            pool,
            event,
            count(distinct player) filter (where team != opposing_team) as boards,
            count(distinct player) as all_boards
        from query_table(sides)
        inner join totals using (pool, event)
        where opponent is not null and names_teams
        group by pool, event, tagged_round, team, opposing_team
    ),

    teams as (
        select
            pool,
            event,
            coalesce(sum(boards) filter (where boards > 1), 0) >= 0.8 * sum(all_boards) as has_teams
        from matches
        group by pool, event
    ),

    -- A pair's games in a round are as many as follow a first game that someone won. After a draw, there may
    -- be an Armageddon game too.
    legs as (
        select
            pool,
            event,
            coalesce(
                mode(games order by games) filter (where first_points != 0.5),
                mode(case when has_both_colours then games else 1 end order by games)
            ) as games_per_round,
            mode(first_speed order by first_speed) as speed,
            arg_min(first_speed, first_nth) as opening_speed
        from (
            select
                pool,
                event,
                count(*) as games,
                bool_or(is_white) != bool_and(is_white) as has_both_colours,
                min(nth) as first_nth,
                arg_min(points, nth) as first_points,
                arg_min(speed, nth) as first_speed
            from query_table(sides)
            where opponent is not null
            group by pool, event, player, opponent, coalesce(tagged_round, -nth)
        )
        group by pool, event
    )

    select
        facts.* exclude (games_per_round) replace (
            coalesce(users_system, case
                when has_teams then 'team'
                when players = 2 then 'match'
                when facts.system is not null then facts.system
                when is_bracket and players > 3 then 'knockout'
            end) as system
        ),
        facts.games_per_round as users_games,
        coalesce(facts.games_per_round, legs.games_per_round, 1) as games_per_round,
        coalesce(case when players = 2 then opening_speed end, legs.speed, 'classical') as usual_speed,
        has_rounds,
        has_teams is true as has_teams
    from query_table(told) as facts
    inner join totals using (pool, event)
    left join brackets using (pool, event)
    left join teams using (pool, event)
    left join legs using (pool, event);
