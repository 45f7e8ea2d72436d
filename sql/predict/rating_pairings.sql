-- One row per pool and ordered pair of these entrants (place, rating): White's chances by ratings alone.
-- The expected score is the Elo fit's for the pool's chosen speed, or Elo's own if there is no fit.
-- The draw model is fitted to the same games, counted in cells of 25 rating points.
create or replace macro rating_pairings(entrants) as table
    with fits as materialized (
        select * from elo_fit_by_speed
        qualify row_number() over (partition by pool order by speed_order(speed), speed) = 1
    ),

    cells as materialized (
        select
            pool,
            speed,
            white_score,
            avg(white_elo - black_elo) as gap,
            avg(white_elo + black_elo) / 2 as rating,
            count(*) as games
        from rated_games
        group by pool, speed, white_score, white_elo // 25, black_elo // 25
    ),

    models as materialized (
        select
            pool,
            speed,
            coalesce(fits.intercept, 0) as intercept,
            coalesce(fits.gap_factor, 1) as gap_factor,
            levels_among(cells.rating, cells.games) as levels,
            list_slice(draw_priors(), 1, len(level_inputs(0, 0))) as sds,
            list_transform(sds, lambda sd: 0) as means
        from fits
        inner join cells using (pool, speed)
        group by pool, speed, fits.intercept, fits.gap_factor
    ),

    draws_or_upsets as (
        select
            pool,
            0 as period,
            games,
            games * (white_score = 0.5)::integer as points,
            intercept + gap_factor * gap_logit(gap) as logit,
            level_inputs(logit, level_of(rating, levels)) as inputs
        from cells
        inner join models using (pool, speed)
        where not favourite_won(logit, white_score)
    ),

    pairs as (
        select
            models.pool,
            white.place as white_place,
            black.place as black_place,
            white.rating as white_elo,
            black.rating as black_elo,
            gap_logit(white.rating - black.rating) as gap,
            models.intercept + models.gap_factor * gap as logit,
            level_inputs(logit, level_of((white.rating + black.rating) / 2, models.levels)) as inputs
        from models
        cross join query_table(entrants) as white
        inner join query_table(entrants) as black on white.place != black.place
    )

    select
        pairs.* exclude (gap, logit, inputs),
        fits.speed,
        fits.games,
        fits.problem,
        strength_doubt(pairs.white_elo, 0) as white_doubt,
        strength_doubt(pairs.black_elo, 0) as black_doubt,
        logistic(pairs.logit) as expected_score,
        logistic(pairs.logit - z_95() * fit_error(1, pairs.gap, fits.error_matrices)) as low,
        logistic(pairs.logit + z_95() * fit_error(1, pairs.gap, fits.error_matrices)) as high,
        draw_chance(pairs.logit, list_inner_product(pairs.inputs, draw_fits.weights)) as draw,
        logistic(pairs.logit) - draw / 2 as win,
        logistic(-pairs.logit) - draw / 2 as loss
    from pairs
    inner join fits on pairs.pool = fits.pool
    inner join fit_logistic('draws_or_upsets', 'models', 1) as draw_fits on pairs.pool = draw_fits.pool;
