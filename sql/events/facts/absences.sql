-- One row per event, player and round so far in which they should have a result, and whether they lack it.
-- A player leaves a knockout by losing, and may join or leave an event whose file lists byes. Elsewhere,
-- those who are away for the last two rounds have left, unless they are over a fifth of the field.
create or replace macro attendance_in(meetings, systems) as table
    with careers as (
        select
            pool,
            event,
            player,
            min(round) as first_round,
            max(round) as last_round,
            arg_max(outcome, round) < 0 as lost_last
        from query_table(meetings)
        group by pool, event, player
    ),

    stays as (
        select
            pool,
            event,
            player,
            rounds,
            case when lists_byes or (system = 'knockout' and first_round <= 2) then first_round else 1 end
                as from_round,
            last_round <= rounds - 2 as is_away,
            case
                when system = 'knockout' then lost_last or last_round < rounds - 1
                when lists_byes then true
                else is_away and count_if(is_away) over (partition by pool, event) <= greatest(1, players / 5)
            end as has_left,
            unnest(range(from_round, 1 + case when has_left then least(last_round, rounds) else rounds end))
                as round
        from careers
        inner join query_table(systems) using (pool, event)
        where has_rounds
    )

    select
        stays.* exclude (from_round, is_away, has_left),
        meeting.round is null as is_absent,
        meeting.round is null or (meeting.decided < meeting.legs and meeting.opponent is not null)
            as lacks_result,
        meeting.decided < meeting.legs and meeting.opponent is null as lacks_byes_points
    from stays
    left join query_table(meetings) as meeting using (pool, event, player, round);

-- One row per event: the games that its rounds so far should hold and do not, or hold without a result. Two
-- players who lack a result in a round stand for one game. An event is partial if over a tenth is missing
-- before its latest round, which may still be going on.
create or replace macro event_gaps(attendance) as table
    with shortfalls as (
        select
            pool,
            event,
            round < any_value(rounds) as is_earlier,
            count(*) // 2 as due,
            count_if(lacks_result) // 2 as missing
        from query_table(attendance)
        group by pool, event, round
    )

    select
        pool,
        event,
        sum(missing) as missing_games,
        sum(missing) filter (where is_earlier) > greatest(1, sum(due) filter (where is_earlier) / 10)
            as is_partial,
        bool_and(is_earlier or 10 * missing <= due) as has_whole_last_round
    from shortfalls
    group by pool, event;
