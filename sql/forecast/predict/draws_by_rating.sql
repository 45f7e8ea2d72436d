-- One row per pool of these cells (pool, logit, rating, white_score, games): the weights of a draw model that
-- knows only the log odds of White's score and the players' mean rating.
create or replace macro draws_by_rating(cells) as table
    with priors as (
        select
            pool,
            levels_among(rating, games) as levels,
            list_slice(draw_priors(), 1, len(level_inputs(0, 0))) as sds,
            list_transform(sds, lambda sd: 0) as means
        from query_table(cells)
        group by pool
    ),

    draws_or_upsets as (
        select
            pool,
            0 as period,
            games,
            games * (white_score = 0.5)::integer as points,
            level_inputs(logit, level_of(rating, levels)) as inputs
        from query_table(cells)
        inner join priors using (pool)
        where not favourite_won(logit, white_score)
    )

    select
        pool,
        priors.levels,
        fits.weights
    from priors
    inner join fit_logistic('draws_or_upsets', 'priors', 1) as fits using (pool);

-- The chance of a draw by a row of draws_by_rating.
create or replace macro draw_by_rating(model, logit, rating) as
draw_chance(logit, list_inner_product(level_inputs(logit, level_of(rating, model.levels)), model.weights));
