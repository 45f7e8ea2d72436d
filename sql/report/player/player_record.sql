-- The player's results in each pool and part of a named relation like player_parts, with that part's test.
create or replace macro record_of(some_parts) as table
    with readings as (
        select
            pool,
            platform,
            tested_in,
            breakdown,
            part,
            opponent_moved,
            any_value(place) as place,
            count(*) as games,
            count(*) filter (where score = 1) as wins,
            count(*) filter (where score = 0.5) as draws,
            count(*) filter (where score = 0) as losses,
            avg(expected_score) as expected_score,
            avg(rating) as mean_rating,
            avg(opponent_rating) as mean_opponent,
            avg(expected_with_colour) as expected_with_colour,
            avg(score - expected_with_colour) as surplus
        from query_table(some_parts)
        group by pool, platform, tested_in, breakdown, part, opponent_moved
    ),

    totals as (
        select
            *,
            min(surplus) over same_part as surplus_least,
            max(surplus) over same_part as surplus_most
        from readings
        window same_part as (partition by pool, breakdown, part)
        qualify opponent_moved is null
    )

    select
        totals.*,
        mean_score(totals.wins, totals.draws, totals.games) as score,
        score_bound(totals.wins, totals.draws, totals.games, -1) as low,
        score_bound(totals.wins, totals.draws, totals.games, 1) as high,
        score - totals.expected_score as difference,
        coalesce(tests.standing, 'level') as standing,
        tests.p_value,
        tests.comparisons,
        tests.adjusted_p_value
    from totals
    left join player_tests as tests
        on totals.tested_in = tests.pool and totals.breakdown = tests.breakdown and totals.part = tests.part;

create or replace view player_record as
select
    pool,
    breakdown,
    part,
    games,
    wins,
    draws,
    losses,
    expected_score,
    mean_rating,
    mean_opponent,
    score,
    low,
    high,
    difference,
    standing,
    performance,
    expected_with_colour,
    surplus,
    p_value,
    comparisons,
    adjusted_p_value,
    surplus_least,
    surplus_most,
    platform
from record_of('player_parts')
left join player_performances using (pool, breakdown, part)
order by pool, breakdown, place, part;
comment on view player_record is
'One row per pool and part (all, a colour, a speed, an opening and so on) of the chosen player''s games.';

create or replace view player_habits as
with habit_parts as (
    select * replace (platform as pool) from player_parts
    where is_habit(breakdown)
),

-- Each opponent stands as far from 0 as the expected score puts them from the player.
gaps as (
    select
        { 'platform': platform, 'breakdown': breakdown, 'part': part } as group_key,
        round(ln(1 / expected_with_colour - 1) / gap_logit(1)) as opponent_rating,
        count(*) as games,
        sum(score) as points
    from habit_parts
    where opponent_moved is null and expected_with_colour is not null
    group by all
),

edges as (
    select
        unnest(group_key),
        rating as rating_points
    from rating_for_score('gaps')
)

select * exclude (pool, tested_in, opponent_moved, place, mean_rating, mean_opponent)
from record_of('habit_parts')
left join edges using (platform, breakdown, part)
order by platform, breakdown, place, part;
comment on view player_habits is
'One row per platform and habit (a colour, an opening and so on): player_record over all its pools.';
