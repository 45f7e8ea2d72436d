-- One row per event and player: their points, and the results that they lack. The organiser's points hold for
-- the rounds that they describe, and later rounds are added to them. An earlier round is worked out.
create or replace macro event_scores(sides, described, organisers_lines) as table
    with meetings as (select * from event_meetings(sides)),

    lines as (
        select
            line.*,
            facts.trusts_ranks
        from query_table(organisers_lines) as line
        inner join query_table(described) as facts using (pool, event)
        where facts.trusts_points and line.points is not null
            and (line.after_round <= facts.rounds or not facts.has_rounds)
    ),

    totals as (
        select
            pool,
            event,
            player,
            arg_min(side.rating, side.nth) as rating,
            mode(side.team order by side.nth) filter (where facts.has_teams) as team,
            count_if(side.is_played)::bigint as games,
            count(side.points) filter (where side.opponent is not null) as results,
            coalesce(sum(scored(side.points, facts.scoring)), 0) as own_points,
            -- A grid has no rounds, and its lines say how many results they hold.
            case
                when any_value(facts.has_rounds)
                    then coalesce(sum(scored(side.points, scoring)) filter (where round > after_round), 0)
                when results = any_value(after_round) then 0
            end as later_points,
            bool_or(facts.has_rounds and side.round > after_round and side.points is not null) as has_moved_on
        from query_table(sides) as side
        inner join query_table(described) as facts using (pool, event)
        left join lines using (pool, event, player)
        where side.playoff is null
        group by pool, event, player
    ),

    gaps as (
        select
            pool,
            event,
            player,
            count_if(lacks_result and not (is_absent and facts.lists_byes)) as rounds_lacking,
            count_if(lacks_byes_points) as open_byes
        from attendance_in('meetings', described)
        inner join query_table(described) as facts using (pool, event)
        left join lines using (pool, event, player)
        where round > coalesce(after_round, 0)
        group by pool, event, player
    )

    select
        pool,
        event,
        player,
        lines.name as stated_name,
        totals.rating,
        totals.team,
        coalesce(totals.games, 0) as games,
        coalesce(
            lines.points + coalesce(later_points, case when totals.player is null then 0 end), own_points
        )::double as points,
        lines.points is not null and coalesce(later_points is not null or totals.player is null, false)
            as is_organisers,
        case
            when lines.trusts_ranks and is_organisers
                and not bool_or(has_moved_on is true) over (partition by pool, event)
                then lines.rank
        end as stated_rank,
        greatest(0, case
            when facts.system = 'team' or is_organisers and facts.is_over then 0
            when facts.system != 'round-robin' then rounds_lacking
            when facts.is_over
                then (facts.players - 1) * facts.games_per_round * (
                        facts.planned_rounds // cycle_of(facts.players)
                    ) - results
            else rounds_lacking - facts.players % 2 * ceil(facts.rounds / facts.players)
        end)::bigint as missing_games,
        coalesce(open_byes, 0) as open_byes,
        -- At least so many games must lie behind the organiser's points, and are not stored.
        greatest(0, floor((lines.points + later_points - own_points) / facts.scoring[1])) as unlisted_games
    from totals
    full join lines using (pool, event, player)
    inner join query_table(described) as facts using (pool, event)
    left join gaps using (pool, event, player);
