create or replace view contest_predictions as
with both_periods as (
    select * from gap_counts
),

earlier_counts as (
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
)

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
where later.is_later;
comment on view contest_predictions is
'Internal. One row per pool, formula and signed gap of the later games: the results and the prediction.';
