-- The rounds in which everyone meets everyone once. With an odd number, each sits one round out.
create or replace macro cycle_of(players) as players - 1 + players % 2;

-- One row per event of these numbered sides: its event_shapes, how far it has come, and its system. Where
-- nobody has told that, the pairings must leave no real doubt, or it is unknown.
create or replace macro event_systems(sides, shapes) as table
    with meetings as (
        select
            *,
            case when count(lead) over earlier = round - 1 then sum(lead) over earlier end as lead_before
        from event_meetings(sides)
        window earlier as (
            partition by pool, event, player order by round rows between unbounded preceding and 1 preceding
        )
    ),

    totals as (
        select
            pool,
            event,
            count(distinct player) as players,
            count_if(is_played and is_white)::bigint as games,
            coalesce(max(round) filter (where points is not null and opponent is not null), 0) as rounds,
            coalesce(max(round) filter (where opponent is not null), 0) as rounds_paired,
            count_if(points is null and opponent is not null and is_white) as games_to_come,
            count(distinct hash(player, opponent)) filter (where opponent is not null)
            / greatest(1, players * (players - 1)) as share_met,
            count(distinct round) filter (where opponent is not null) as rounds_stored,
            count(distinct hash(player, round)) filter (where opponent is not null)
            / greatest(1, players // 2 * 2 * rounds_stored) as attendance,
            mode(speed order by speed) filter (where leg <= 2) as speed
        from query_table(sides)
        where playoff is null
        group by pool, event
    ),

    -- In a Swiss, opponents have like scores: their correlation is near 1, where in a round robin it is near
    -- 0.
    likenesses as (
        select
            own.pool,
            own.event,
            count(own.lead_before * other.lead_before) as compared,
            sum(own.lead_before * other.lead_before)
            / nullif(sum(own.lead_before ** 2) filter (where other.lead_before is not null), 0) as likeness
        from meetings as own
        inner join meetings as other
            on own.pool = other.pool and own.event = other.event
                and own.round = other.round and own.opponent = other.player
        group by own.pool, own.event
    ),

    links as (
        select
            { 'pool': pool, 'event': event } as part,
            hash(pool, event, player) as one,
            hash(pool, event, opponent) as other,
            sum(legs) as games
        from meetings
        where player < opponent
        group by all
    ),

    -- A section is a group of players whom games link.
    section_sizes as (
        select
            part,
            count(distinct member) as members,
            max(games) as most_games
        from (
            select
                *,
                unnest([one, other]) as member
            from links
        )
        inner join connected_groups('links') using (member)
        group by part, group_key
    ),

    sections as (
        select
            unnest(part),
            max(members) < 0.8 * sum(members) as has_sections,
            max(most_games) as most_games
        from section_sizes
        group by part
    )

    select
        totals.* exclude (share_met, attendance, speed),
        shape.* exclude (pool, event, system, rounds, usual_speed),
        shape.rounds as told_rounds,
        coalesce(totals.speed, shape.usual_speed) as speed,
        -- A few boards of an open fall apart too, and so do one or two rounds of any event.
        is_split_later or coalesce(
            has_sections and least(totals.rounds, rounds_stored) >= 3 and attendance >= 0.5 and not is_cut
            and shape.system is distinct from 'knockout', false
        ) as is_split,
        ceil(rounds_paired / cycle_of(players)) as cycles,
        name_holds(event, 'teams?|tch|olympiade?|olimpiada|\w*mannschaft\w*|equipes?|equipos|schev\w*')
            as is_named_for_teams,
        coalesce(shape.system, case
            when is_split then case when is_named_for_teams then 'team' else 'unknown' end
            -- Games too many for a round robin, or an end in the middle of a cycle, show something else.
            when share_met >= 0.8 and has_rounds and (
                    most_games > cycles * games_per_round
                    or (is_stale and rounds_paired < cycles * cycle_of(players))
                ) then 'unknown'
            -- Each has met nearly all the others, in about as many rounds as that takes.
            when share_met >= 0.8 and players > 2 and (attendance >= 0.7 or not has_rounds)
                and (share_met >= 0.95 or coalesce(likeness, 0) < 0.5) then 'round-robin'
            when is_named_for_teams then 'team'
            when not has_rounds then 'unknown'
            when shape.rounds % cycle_of(players) = 0 and attendance >= 0.9 and coalesce(likeness, 0) < 0.5
                then 'round-robin'
            -- Double elimination pairs like with like too, but in matches, and its field shrinks.
            -- A small field soon runs out of like opponents.
            when likeness >= case when players <= 40 and attendance >= 0.9 then 0.6 else 0.8 end
                and compared >= 24 and (games_per_round = 1 or attendance >= 0.8) then 'swiss'
            -- All play in each round, and the rounds are too few for all to meet, and not those of a
            -- knockout.
            when shape.rounds < cycle_of(players) - 1 and attendance >= 0.8 and coalesce(likeness, 1) >= 0.5
                and (rounds_paired > 1 or players != 2 ** shape.rounds) then 'swiss'
            when name_holds(event, 'league|\w*liga|elite?serien|4ncl|(inter)?clubs|club cup|ecc')
                and players > 16
                then 'team'
            -- The same few play every round, whatever their scores.
            when shape.rounds is null and not is_stale and players <= 24 and rounds_paired >= 3
                and attendance >= 0.95 and likeness < 0.3 then 'round-robin'
            else 'unknown'
        end) as system,
        share_met = 1 as all_are_paired
    from totals
    inner join query_table(shapes) as shape using (pool, event)
    left join likenesses using (pool, event)
    left join sections using (pool, event);
