-- Whether the gap factor moves over time: a line through the factors of a named relation of fits, which has
-- the time in years as `moment`. Each fit is weighted by 1 / its variance. If the fits scatter more than
-- their errors allow, the slope's error is widened to match. A fit of under 100 games is left out, because
-- its own error is too uncertain to weight it by.
create or replace macro trend_of(timed_fits) as table
    with weighted as (
        select
            pool,
            1 / gap_factor_se ** 2 as weight,
            moment - sum(weight * moment) over pool_fits / sum(weight) over pool_fits as x,
            gap_factor - sum(weight * gap_factor) over pool_fits / sum(weight) over pool_fits as y
        from query_table(timed_fits)
        where gap_factor_se > 0 and games >= 100
        window pool_fits as (partition by pool)
    ),

    lines as (
        select
            pool,
            count(*) as periods,
            sum(weight * x * x) as spread,
            sum(weight * x * y) / spread as change_per_year,
            (sum(weight * y * y) - change_per_year ** 2 * spread) / (periods - 2) as scatter
        from weighted
        group by pool
        having periods >= 3
    )

    select
        pool,
        periods,
        change_per_year,
        sqrt(greatest(1, scatter) / spread) as change_se,
        change_per_year - z_95() * change_se as change_low,
        change_per_year + z_95() * change_se as change_high,
        2 * normal_tail(abs(change_per_year) / change_se) as p_value,
        case when change_low > 0 then 'rising' when change_high < 0 then 'falling' else 'no clear trend' end
            as finding
    from lines
    order by pool;

create or replace view trend_by_year as
with yearly_fits as (
    select
        *,
        year as moment
    from elo_fit_by_year
)

select * from trend_of('yearly_fits');
comment on view trend_by_year is
'One row per pool with fits for three years or more: whether its gap factor rises or falls.';

create or replace view trend_by_month as
with monthly_fits as (
    select
        *,
        year(month) + month(month) / 12 as moment
    from elo_fit_by_month
)

select * from trend_of('monthly_fits');
comment on view trend_by_month is
'One row per pool with fits for three months or more: whether its gap factor rises or falls.';
