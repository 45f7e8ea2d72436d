-- Whether the gap factor moves over time, from a named relation of fits. Each has its `period`, and the time
-- in years as `moment`. A fit is weighted by 1 / its variance, going by the width of its interval. One of
-- under 100 games is left out, because its own error is too uncertain to weight it by.
create or replace macro trend_of(timed_fits) as table
    with weighted as (
        select
            pool,
            period,
            gap_factor,
            (2 * z_95() / (gap_factor_high - gap_factor_low)) ** 2 as weight,
            sum(weight) over pool_fits as pool_weight,
            moment - sum(weight * moment) over pool_fits / pool_weight as x,
            gap_factor - sum(weight * gap_factor) over pool_fits / pool_weight as y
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
            sum(weight * y * y) as cochrans_q,
            (cochrans_q - change_per_year ** 2 * spread) / (periods - 2) as scatter
        from weighted
        group by pool
        having periods >= 3
    ),

    -- Each run of periods, and by how many standard errors its factor stands above that of the rest.
    stretches as (
        select
            firsts.pool,
            firsts.period as first_period,
            lasts.period as last_period,
            sum(lasts.weight) over so_far as own_weight,
            sum(lasts.weight * lasts.gap_factor) over so_far / own_weight as factor,
            sum(lasts.weight * lasts.y) over so_far
            / sqrt(own_weight * greatest(1 - own_weight / lasts.pool_weight, 1e-9)) as z_score
        from weighted as firsts
        inner join weighted as lasts on firsts.pool = lasts.pool and firsts.period <= lasts.period
        window so_far as (partition by firsts.pool, firsts.period order by lasts.period)
    ),

    extremes as (
        select
            pool,
            arg_max(first_period, z_score) as highest_from,
            arg_max(last_period, z_score) as highest_to,
            arg_max(factor, z_score) as highest_factor,
            arg_min(first_period, z_score) as lowest_from,
            arg_min(last_period, z_score) as lowest_to,
            arg_min(factor, z_score) as lowest_factor
        from stretches
        group by pool
    )

    select
        pool,
        periods,
        change_per_year,
        -- If the fits scatter more than their errors allow, the slope's error is widened to match.
        sqrt(greatest(1, scatter) / spread) as change_se,
        change_per_year - z_95() * change_se as change_low,
        change_per_year + z_95() * change_se as change_high,
        2 * normal_tail(abs(change_per_year) / change_se) as p_value,
        case when change_low > 0 then 'rising' when change_high < 0 then 'falling' else 'no clear trend' end
            as finding,
        chi_squared_tail(cochrans_q, periods - 1) as differ_p_value,
        differ_p_value < 0.05 as periods_differ,
        extremes.* exclude (pool)
    from lines
    inner join extremes using (pool)
    order by pool;

create or replace view trend_by_year as
with yearly_fits as (
    select
        *,
        year as period,
        year as moment
    from elo_fit_by_year
)

select * from trend_of('yearly_fits');
comment on view trend_by_year is
'One row per pool with fits for three years or more: whether its gap factor rises, falls or varies.';

create or replace view trend_by_month as
with monthly_fits as (
    select
        *,
        month as period,
        year(month) + month(month) / 12 as moment
    from elo_fit_by_month
)

select * from trend_of('monthly_fits');
comment on view trend_by_month is
'One row per pool with fits for three months or more: whether its gap factor rises, falls or varies.';
