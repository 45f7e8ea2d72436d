-- The low (side -1) or high (side 1) end of a correlation's 95% interval, by Fisher's transformation.
-- `variance` is that of the transformed correlation, times the points less 3.
create or replace macro correlation_bound(estimate, points, variance, side) as
case
    when points > 3 and abs(estimate) < 1
        then tanh(atanh(estimate) + side * z_95() * sqrt(variance / (points - 3)))
end;

create or replace view correlation as
select
    pool,
    covar_pop(rating_diff, score_share) as covariance,
    var_pop(rating_diff) as variance_x,
    var_pop(score_share) as variance_y,
    finite(corr(rating_diff, score_share)) as pearson,
    finite(corr(rank_x, rank_y)) as spearman_paper,
    finite(corr(rank_x, average_rank_y)) as spearman,
    correlation_bound(pearson, count(*), 1, -1) as pearson_low,
    correlation_bound(pearson, count(*), 1, 1) as pearson_high,
    -- Ranks vary more, by Bonett and Wright's rule.
    correlation_bound(spearman, count(*), 1 + spearman ** 2 / 2, -1) as spearman_low,
    correlation_bound(spearman, count(*), 1 + spearman ** 2 / 2, 1) as spearman_high
from ranked_points
group by pool
order by pool;
comment on view correlation is
'One row per pool: how the gap and the favourite''s score go together, over unweighted points.';
