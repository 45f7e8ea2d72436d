-- One row per event of these numbered sides, given their event_shapes: all that is known of it.
create or replace macro describe_events(sides, shapes) as table
    with systems as (select * from event_systems(sides, shapes)),

    meetings as (select * from event_meetings(sides)),

    attendance as (select * from attendance_in('meetings', 'systems')),

    -- A knockout's matches may run into tiebreaks, so its games_per_round are those of its shorter ones.
    -- Its final may be longer than those, so a lead there decides only once the final has gone past four
    -- games.
    finals as (
        select
            pool,
            event,
            greatest(quantile_disc(legs, 0.2) filter (where round = 1), 2 * (max(legs) > 1)::integer)
                as shorter_legs,
            count(distinct player) - count(distinct player) filter (
                where outcome < 0 or round < last_round and is_last
            )
                as unbeaten,
            bool_or(round = last_round and outcome > 0 and legs > 4 and (legs % 2 = 0 or lead = 0))
                as is_played_out
        from (
            select
                *,
                max(round) over (partition by pool, event) as last_round,
                round = max(round) over (partition by pool, event, player) and round < last_round - 1
                    as is_last
            from meetings
            inner join systems using (pool, event)
            where system = 'knockout'
        )
        group by pool, event
    ),

    latest_rounds as (
        select
            pool,
            event,
            sum(legs - decided) // 2 as games_awaited
        from meetings
        inner join systems using (pool, event)
        where round = rounds and opponent is not null and has_rounds
        group by pool, event
    ),

    lengths as (
        select
            systems.*,
            games_awaited,
            gaps.* exclude (pool, event),
            finals.* exclude (pool, event),
            cycle_of(players) as cycle,
            -- It has lapsed if the pool's games have long gone on without it, and no later round is paired.
            is_stale and rounds_paired = rounds
            and rounds >= case when system in ('swiss', 'team') then 5 else 2 end
                as has_lapsed,
            case
                when system = 'knockout' then users_rounds
                when told_rounds is not null then told_rounds
                -- Published pairings give the length, unless they may be only the next round of a double one.
                when system = 'round-robin' and all_are_paired and rounds_paired % cycle = 0 and has_rounds
                    and rounds_paired > rounds and (rounds_paired > least(cycle, rounds + 1) or players > 8)
                    then rounds_paired
                when not (has_lapsed or is_told_over is true) then null
                when system = 'round-robin' then ceil(rounds / cycle)::integer * cycle
                when system != 'unknown' and is_partial is not true then rounds
            end::integer as planned_rounds
        from systems
        left join event_gaps('attendance') as gaps using (pool, event)
        left join finals using (pool, event)
        left join latest_rounds using (pool, event)
    )

    select
        columns(
            '^(pool|event|players|games|rounds|planned_rounds|system|speed|scoring|tiebreaks|lists_byes)$'
        ),
        columns('^(has_rounds|has_teams|is_split|trusts_points)$'),
        users_tiebreaks is null as trusts_ranks,
        case
            when system = 'knockout' then coalesce(users_games, shorter_legs, 1) else games_per_round
        end::integer as games_per_round,
        coalesce(missing_games, 0)::bigint as missing_games,
        coalesce(is_partial, false) as is_partial,
        case
            when rounds < users_rounds or is_cut then false
            when is_told_over or has_lapsed then true
            when system = 'knockout' and (unbeaten > 1 or games_to_come > 0) then false
            when system = 'knockout' then nullif(is_played_out, false)
            when not has_rounds and games_to_come > 0 then false
            when not has_rounds then nullif(planned_rounds is not null, false)
            when rounds < greatest(planned_rounds, rounds_paired) then case when not is_stale then false end
            when games_to_come > 0 then case when planned_rounds is not null then false end
            when rounds >= planned_rounds and has_whole_last_round then true
        end as is_over,
        case when is_over then 0 else coalesce(games_awaited, 0) end::bigint as games_in_play,
        -- Then the table shows the places as they stand, and none is marked as in doubt.
        games_in_play >= greatest(1, missing_games) as lacks_only_games_in_play
    from lengths;

-- One row per event of these edition_days, given their describe_events, latest first.
create or replace macro events_of(some_days, described) as table
    select
        pool,
        event,
        spans.first_day,
        spans.last_day,
        columns('^(players|games|rounds|planned_rounds|system|speed|missing_games|is_partial)$'),
        facts.is_over
    from event_spans(some_days) as spans
    inner join query_table(described) as facts using (pool, event)
    order by spans.last_day desc nulls last, spans.year desc nulls last, pool asc, event asc;
