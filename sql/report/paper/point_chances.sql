-- A point is at or above the curve if the favourite drops at most `allowance` half points.
create or replace view point_chances as
with points as (
    select
        win_shares.pool,
        win_shares.rating_diff,
        win_shares.games,
        win_shares.expected_score as expected,
        floor(2 * win_shares.games * (1 - expected) + 1e-9)::bigint as allowance,
        greatest(win_probability(expected, draw_model.c), 1e-300) as win,
        greatest(draw_probability(expected, draw_model.c), 1e-300) as draw,
        greatest(win_probability(1 - expected, draw_model.c), 1e-300) as loss,
        2 * win_shares.losses + win_shares.draws <= allowance as is_at_or_above
    from win_shares
    inner join draw_model on win_shares.pool = draw_model.pool
),

loss_counts as (
    select
        *,
        unnest(range(allowance // 2 + 1)) as losses
    from points
    where allowance <= 30
),

outcomes as (
    select
        *,
        unnest(range(least(allowance - 2 * losses, games - losses) + 1)) as draws
    from loss_counts
)

select
    pool,
    rating_diff,
    is_at_or_above,
    least(1, sum(exp(
        lgamma(games + 1) - lgamma(games - draws - losses + 1) - lgamma(draws + 1) - lgamma(losses + 1)
        + (games - draws - losses) * ln(win) + draws * ln(draw) + losses * ln(loss)
    ))) as chance
from outcomes
group by pool, rating_diff, is_at_or_above
union all
select
    pool,
    rating_diff,
    is_at_or_above,
    normal_tail(
        (2 * games * (1 - expected) - allowance - 0.5) / sqrt(games * (4 * expected * (1 - expected) - draw))
    ) as chance
from points
where allowance > 30;
comment on view point_chances is
'One row per point: whether it is at or above the Elo curve, and the chance of that under exact Elo.';
