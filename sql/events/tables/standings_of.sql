-- Where nearly all results are stored, whoever lacks over half of theirs was not there for them.
create or replace macro results_in_doubt(missing, rounds, is_partial) as
case when is_partial or missing <= greatest(2, rounds / 2) then missing else 0 end;


-- These rows of a table (pool, event, points, open_points), each with whether its place is sure: that it
-- could pass nobody, and nobody could pass it, with the points that are not known.
create or replace macro with_sureness(table_rows) as table
    select
        *,
        (max(case when open_points > 0 then points + open_points end) over (
            by_points range between unbounded preceding and current row exclude current row
        ) >= points) is not true
        and (open_points > 0 and points + open_points >= min(points) over (
            by_points range between current row and unbounded following exclude current row
        )) is not true as is_sure
    from query_table(table_rows)
    window by_points as (partition by pool, event order by points);

-- One row per event and player of these numbered sides. Equal points share a rank, unless the organiser's
-- ranks, a play-off or known tie-breaks part them. A knockout ranks by the round reached.
create or replace macro standings_of(sides, described, organisers_lines) as table
    with scores as (
        select
            score.*,
            facts.system,
            known_tiebreaks(facts.tiebreaks) as codes,
            list_transform(codes, lambda code: tiebreaks.by_code[code]) as tiebreak_values,
            list_position(codes, 'DE') as encounters_at,
            case facts.system
                when 'swiss' then tiebreaks.by_code['BH-C1'] when 'round-robin' then tiebreaks.by_code['SB']
            end as tiebreak,
            (results_in_doubt(score.missing_games, facts.rounds, facts.is_partial) + score.open_byes)
            * case when facts.lacks_only_games_in_play then 0 else facts.scoring[1] end
            * case when facts.system = 'swiss' then facts.games_per_round else 1 end as open_points,
            case when facts.system = 'knockout' then coalesce(runs.reached, 2) end as reached,
            -- Ranks that contradict the points, as starting numbers do, are no ranks.
            (score.stated_rank > min(score.stated_rank) over (
                partition by pool, event order by score.points
                range between unbounded preceding and 0.01 preceding
            )) is true as contradicts,
            case
                when facts.system = 'knockout' then [reached, coalesce(runs.last_outcome, 0) > -1]::double[]
                else list_prepend(score.points, coalesce(playoffs.merit, [0, 0, 0]))
            end as first_merit
        from event_scores(sides, described, organisers_lines) as score
        inner join query_table(described) as facts using (pool, event)
        left join tiebreaks(sides, described) as tiebreaks using (pool, event, player)
        left join playoff_merits(sides) as playoffs using (pool, event, player)
        left join knockout_runs(sides, described) as runs using (pool, event, player)
    ),

    contenders as (
        select
            *,
            encounters_at is not null as uses_encounters,
            first_merit || list_slice(tiebreak_values, 1, coalesce(encounters_at - 1, len(codes))) as merit
        from scores
    ),

    -- Those whom their encounters leave level are compared again, among themselves alone.
    once as (select * from with_encounters('contenders', sides)),

    twice as (select * from with_encounters('once', sides)),

    ordered as (
        select
            * replace (
                list_transform(tiebreak_values, lambda value: coalesce(value, merit[-3])) as tiebreak_values
            ),
            bool_or(stated_rank is not null) over whole_event and not bool_or(contradicts) over whole_event
            and system != 'knockout' as has_stated_ranks,
            case
                when has_stated_ranks then [points, -coalesce(stated_rank, 1e9)]
                else merit || list_slice(tiebreak_values, coalesce(encounters_at, len(codes)) + 1, -1)
            end as whole_merit
        from with_encounters('twice', sides)
        window whole_event as (partition by pool, event)
    )

    select
        pool,
        event,
        player,
        coalesce(players.name, shown_name(stated_name)) as name,
        rank() over (partition by pool, event order by whole_merit desc) as rank,
        line.rating,
        line.games,
        line.points,
        -- A performance must rest on most of the player's games.
        case
            when 3 * rated_games >= 2 * (regular_games + missing_games + unlisted_games) and not is_doubtful
                then rated.performance
        end as performance,
        case when not is_doubtful and unlisted_games = 0 then rated.rating_change end as rating_change,
        tiebreak,
        reached,
        team,
        missing_games,
        system = 'knockout' or is_sure as is_sure,
        is_organisers,
        has_stated_ranks as is_organisers_rank,
        tiebreak_values
    from with_sureness('ordered') as line
    left join rated_results(sides, described) as rated using (pool, event, player)
    left join players using (player)
    order by
        pool asc, event asc, rank asc, line.points desc, line.rating desc nulls last, name asc, player asc;
