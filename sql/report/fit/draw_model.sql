-- Davidson's c for each pool and slice, set so that the model gives as many draws as there were.
-- The named relation has the games and draws at each expected score.
create or replace macro draw_fit(draws_by_expectation) as table
    with recursive steps as (
        select distinct
            pool,
            slice,
            0 as step,
            0::double as c,
            1::double as movement
        from query_table(draws_by_expectation)
        union all
        select
            pool,
            slice,
            step + 1,
            greatest(-20, least(20, c + (seen - drawn) / slope)) as next_c,
            abs(next_c - c)
        from (
            -- Newton's step on the log of the draws, which keeps a pool with none finite.
            select
                pool,
                slice,
                step,
                c,
                ln(sum(draws) + 1e-12) as seen,
                ln(sum(games * draw_probability(expected, c)) + 1e-300) as drawn,
                (ln(sum(games * draw_probability(expected, c + 1e-5)) + 1e-300) - drawn) / 1e-5 + 1e-9
                    as slope
            from steps
            inner join query_table(draws_by_expectation) using (pool, slice)
            where step < 25 and movement > 1e-4
            group by pool, slice, step, c
        )
    )

    select
        pool,
        slice,
        arg_max(c, step) as c
    from steps
    group by pool, slice;

create or replace view draw_model as  -- cached
with counts as (
    select * from pool_counts
),

expectations as (
    select
        counts.pool,
        counts.slice,
        counts.games,
        counts.draws,
        coalesce(
            fitted_score(counts.rating_diff, fits.intercept, fits.gap_factor),
            expected_score(counts.rating_diff, 0)
        ) as expected
    from counts
    inner join newton_fit('counts') as fits on counts.pool = fits.pool
)

select
    pool,
    c,
    draw_probability(0.5, c) as draws_between_equals
from draw_fit('expectations');
comment on view draw_model is 'One row per pool: c in win : draw : loss = e^z : e^c : e^-z.';
