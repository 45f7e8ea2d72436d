-- Davidson's c, set so that the model gives as many draws as there were.
create or replace view draw_model as
with recursive counts as materialized (
    select * from pool_counts
),

expectations as materialized (
    select
        counts.pool,
        counts.games,
        counts.draws,
        coalesce(
            fitted_score(counts.rating_diff, fits.intercept, fits.gap_factor),
            expected_score(counts.rating_diff, 0)
        ) as expected
    from counts
    inner join newton_fit('counts') as fits on counts.pool = fits.pool
),

steps as (
    select distinct
        pool,
        0 as step,
        0::double as c,
        1::double as movement
    from expectations
    union all
    select
        pool,
        step + 1,
        greatest(-20, least(20, c + (seen - drawn) / slope)) as next_c,
        abs(next_c - c)
    from (
        -- Newton's step on the log of the draws, which keeps a pool with none finite.
        select
            pool,
            step,
            c,
            ln(sum(draws) + 1e-12) as seen,
            ln(sum(games * draw_probability(expected, c)) + 1e-300) as drawn,
            (ln(sum(games * draw_probability(expected, c + 1e-5)) + 1e-300) - drawn) / 1e-5 + 1e-9 as slope
        from steps
        inner join expectations using (pool)
        where step < 25 and movement > 1e-4
        group by pool, step, c
    )
)

select
    pool,
    arg_max(c, step) as c,
    draw_probability(0.5, arg_max(c, step)) as draws_between_equals
from steps
group by pool;
comment on view draw_model is 'One row per pool: c in win : draw : loss = e^z : e^c : e^-z.';
