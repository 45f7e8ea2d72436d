create or replace view player_record as
with totals as (
    select
        pool,
        breakdown,
        part,
        any_value(place) as place,
        count(*) as games,
        count(*) filter (where score = 1) as wins,
        count(*) filter (where score = 0.5) as draws,
        count(*) filter (where score = 0) as losses,
        avg(expected_score) as expected_score,
        avg(rating) as mean_rating,
        avg(opponent_rating) as mean_opponent,
        avg(expected_with_colour) as expected_with_colour
    from player_parts
    group by pool, breakdown, part
),

-- Holm's correction: of n p-values the smallest is multiplied by n, the next by n - 1, and so on.
multiplied as (
    select
        *,
        count(*) over (partition by family) as comparisons,
        p_value * (comparisons + 1 - rank() over (partition by family order by p_value)) as product
    from player_tests
),

corrected as (
    select
        *,
        least(1, max(product) over (partition by family order by p_value)) as adjusted_p_value
    from multiplied
)

select
    totals.* exclude (place, expected_with_colour),
    mean_score(wins, draws, games) as score,
    score_bound(wins, draws, games, -1) as low,
    score_bound(wins, draws, games, 1) as high,
    score - expected_score as difference,
    case
        when adjusted_p_value < 0.05 and score > expected_with_colour then 'above'
        when adjusted_p_value < 0.05 then 'below'
        else 'level'
    end as standing,
    performance,
    expected_with_colour,
    score - expected_with_colour as surplus,
    p_value,
    comparisons,
    adjusted_p_value
from totals
left join player_performances using (pool, breakdown, part)
left join corrected using (pool, breakdown, part)
order by pool, breakdown, place, part;
comment on view player_record is
'One row per pool and part (all, a colour, a speed, an opening and so on) of the chosen player''s games.';
