create or replace view formula_contest as
with both_periods as materialized (
    select * from gap_counts
),

earlier_counts as materialized (
    select * rename (is_later as slice) from both_periods
    where not is_later
),

earlier_lines as (
    select
        pool,
        finite(regr_intercept(score_share, rating_diff)) as intercept,
        finite(regr_slope(score_share, rating_diff)) as slope
    from points_of('earlier_counts')
    group by pool
),

predictions as (
    select
        later.*,
        fits.games as earlier_games,
        unnest(['coin', 'elo', 'fide_table', 'paper_line', 'fit']) as formula,
        unnest([
            0.5::double,
            expected_score(later.rating_diff, 0),
            fide_table(fide_capped_gap(later.rating_diff)),
            paper_line(later.rating_diff, earlier_lines.intercept, earlier_lines.slope),
            fitted_score(later.rating_diff, fits.intercept, fits.gap_factor)
        ]) as predicted
    from both_periods as later
    inner join newton_fit('earlier_counts') as fits on later.pool = fits.pool
    left join earlier_lines on later.pool = earlier_lines.pool
    where later.is_later
),

clipped_predictions as (
    select
        *,
        greatest(0.01, least(0.99, predicted)) as clipped
    from predictions
    where predicted is not null
)

select
    pool,
    formula,
    later_from,
    earlier_games,
    sum(games)::bigint as later_games,
    -sum((wins + draws / 2) * ln(clipped) + (losses + draws / 2) * ln(1 - clipped)) / later_games as deviance,
    sum(squared_error(predicted, wins, draws, losses)) / later_games as mean_squared_error
from clipped_predictions
inner join holdout using (pool)
group by pool, formula, later_from, earlier_games
order by pool, deviance, formula;
comment on view formula_contest is
'One row per pool and formula: its error on the later games, when fitted on the earlier ones.';
