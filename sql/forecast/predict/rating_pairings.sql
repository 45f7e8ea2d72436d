-- One row per pool and ordered pair of these entrants (place, rating): White's chances by ratings alone.
-- The expected score is the Elo fit's for the pool's chosen speed, or Elo's own if there is no fit.
-- The draw model is fitted to the same games, counted in cells of 25 rating points.
create or replace macro rating_pairings(entrants) as table
    with fits as (
        select * replace (coalesce(intercept, 0) as intercept, coalesce(gap_factor, 1) as gap_factor)
        from elo_fit_by_speed
        qualify row_number() over (partition by pool order by speed_order(speed), speed) = 1
    ),

    cells as (
        select
            pool,
            speed,
            white_score,
            avg(white_elo - black_elo) as gap,
            avg(white_elo + black_elo) / 2 as rating,
            count(*) as games
        from counted_games
        group by pool, speed, white_score, white_elo // 25, black_elo // 25
    ),

    fitted_cells as (
        select
            cells.*,
            fits.intercept + fits.gap_factor * gap_logit(cells.gap) as logit
        from cells
        inner join fits on cells.pool = fits.pool and cells.speed = fits.speed
    ),

    pairs as (
        select
            fits.pool,
            white.place as white_place,
            black.place as black_place,
            white.rating as white_elo,
            black.rating as black_elo,
            fits.speed,
            fits.games,
            fits.problem,
            fits.intercept + fits.gap_factor * gap_logit(white.rating - black.rating) as logit,
            z_95() * fit_error(1, gap_logit(white.rating - black.rating), fits.error_matrices) as margin
        from fits
        cross join query_table(entrants) as white
        inner join query_table(entrants) as black on white.place != black.place
    )

    select
        pairs.* exclude (logit, margin),
        strength_doubt(pairs.white_elo, 0) as white_doubt,
        strength_doubt(pairs.black_elo, 0) as black_doubt,
        logistic(pairs.logit) as expected_score,
        logistic(pairs.logit - pairs.margin) as low,
        logistic(pairs.logit + pairs.margin) as high,
        draw_by_rating(draws, pairs.logit, (pairs.white_elo + pairs.black_elo) / 2) as draw,
        logistic(pairs.logit) - draw / 2 as win,
        logistic(-pairs.logit) - draw / 2 as loss
    from pairs
    inner join draws_by_rating('fitted_cells') as draws on pairs.pool = draws.pool;
