-- What a result out of one is worth, given the points for a win, a draw and a loss.
create or replace macro scored(result, scoring) as
case result when 1 then scoring[1] when 0.5 then scoring[2] when 0 then scoring[3] else result end;

-- One row per event and player: the tie-breaks of FIDE's regulations of 2026, by their codes. In a Swiss,
-- unplayed rounds have rules of their own (article 16):
-- - To their opponents, a player who has left scores a draw in each later round that did not pair them.
-- - A player's own unplayed round counts as an opponent on the player's own points, but on no more than the
--   absent opponent's, or for a bye, than a draw in every round. A round missed by choice is cut first.
create or replace macro tiebreaks(sides, described) as table
    with regular as (
        select * from query_table(sides)
        semi join (
            select * from query_table(described)
            where system in ('swiss', 'round-robin') or len(tiebreaks) > 0
        ) using (pool, event)
        where playoff is null
    ),

    calendar as (
        select
            pool,
            event,
            player,
            unnest(range(1, rounds + 1)) as round
        from (select distinct columns('^(pool|event|player)$') from regular)
        inner join query_table(described) using (pool, event)
        where system = 'swiss'
    ),

    results as (
        select
            pool,
            event,
            player,
            round,
            columns('^(rounds|scoring|opponent|opponent_rating|is_white)$'),
            facts.system = 'swiss' as is_swiss,
            coalesce(side.is_played, false) as is_played,
            side.points as result,
            coalesce(scored(side.points, facts.scoring), 0) as points,
            side.is_played is not true and coalesce(side.points < 1, side.opponent is null) as is_by_choice
        from calendar
        full join regular as side using (pool, event, player, round)
        inner join query_table(described) as facts using (pool, event)
        where coalesce(round <= facts.rounds, true)
    ),

    scores as (
        select
            pool,
            event,
            player,
            sum(points) as points,
            count(result) filter (where opponent is not null) as paired,
            max(paired) over (partition by pool, event) as most_paired,
            sum(case
                when is_swiss and opponent is null and round > last_present then scoring[2] else points
            end) as adjusted
        from (
            select
                *,
                max(case when is_by_choice then 0 else round end) over (partition by pool, event, player)
                    as last_present
            from results
        )
        group by pool, event, player
    ),

    contributions as (
        select
            results.*,
            theirs.points >= results.scoring[1] * theirs.most_paired / 2 as is_strong,
            case
                when results.is_played or not results.is_swiss then theirs.adjusted
                else least(own.points, coalesce(theirs.adjusted, results.rounds * results.scoring[2]))
            end as worth
        from results
        inner join scores as own using (pool, event, player)
        left join scores as theirs
            on results.pool = theirs.pool and results.event = theirs.event
                and results.opponent = theirs.player
    )

    select
        pool,
        event,
        player,
        map {
            'WIN': (count(*) filter (where result = 1))::double,
            'WON': count(*) filter (where result = 1 and is_played),
            'BPG': count(*) filter (where is_played and not is_white),
            'BWG': count(*) filter (where result = 1 and is_played and not is_white),
            'SB': coalesce(sum(worth * points), 0),
            'BH': coalesce(sum(worth), 0),
            'BH-C1': coalesce(
                sum(worth) - coalesce(min(worth) filter (where is_swiss and is_by_choice), min(worth)), 0
            ),
            'ARO': coalesce(floor(avg(opponent_rating) filter (where is_played) + 0.5), 0),
            'PS': coalesce(sum(points * (rounds + 1 - round)), 0),
            'KS': coalesce(sum(points) filter (where is_strong), 0)
        } as by_code
    from contributions
    group by pool, event, player;

-- These tie-breaks in our spelling, up to the first that chessq cannot work out. It takes DE only once.
create or replace macro known_tiebreaks(codes) as
list_slice(
    list_transform(codes, lambda code: replace(code, '/', '-')),
    1,
    coalesce(list_filter(
        range(1, len(codes) + 1),
        lambda place: not regexp_full_match(codes[place], 'WIN|WON|BPG|BWG|SB|BH([-/]C1)?|ARO|PS|KS')
        and place is distinct from list_position(codes, 'DE')
    )[1] - 1, len(codes))
);

-- These contenders (pool, event, player, merit), with their direct encounters added to their merit. Those of
-- one merit are ranked by their results against each other, if all have met. If not, one of them may still be
-- first, whatever the other games would have given.
create or replace macro with_encounters(contenders, sides) as table
    with tied as (
        select
            *,
            count(*) over (partition by pool, event, merit) - 1 as rivals
        from query_table(contenders)
        where uses_encounters
    ),

    encounters as (
        select
            own.pool,
            own.event,
            own.player,
            avg(side.points) as points
        from query_table(sides) as side
        inner join tied as own using (pool, event, player)
        inner join tied as other
            on side.pool = other.pool and side.event = other.event and side.opponent = other.player
        where own.merit = other.merit and side.playoff is null and side.points is not null
            and (side.is_played or own.system != 'swiss')
        group by own.pool, own.event, own.player, side.opponent
    ),

    scores as (
        select
            pool,
            event,
            player,
            sum(points) as points,
            count(*) as met
        from encounters
        group by pool, event, player
    )

    select * from query_table(contenders)
    where not uses_encounters
    union all
    select
        tied.* exclude (rivals) replace (list_append(merit, case
            when bool_and(coalesce(met, 0) = rivals) over same_merit then coalesce(scores.points, 0)
            when scores.points > max(coalesce(scores.points, 0) + rivals - coalesce(met, 0)) over the_others
                then scores.points
            else 0
        end) as merit)
    from tied
    left join scores using (pool, event, player)
    window
        same_merit as (partition by pool, event, merit),
        the_others as (
            same_merit rows between unbounded preceding and unbounded following exclude current row
        );
