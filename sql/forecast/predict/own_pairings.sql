-- As player_pairings, in the pool that the variable names, where some entrants have no game that counts.
-- They play at their rating in own_ratings. The forecast knows no history of theirs, so their games get a
-- smaller model, fitted to own_rated_games: White's move, how much the gap counts, and draws.
create or replace macro own_pairings(entrants, asked_speed := null) as table
    with unlisted as (
        select
            entrant.place,
            own.*
        from own_ratings as own
        inner join query_table(entrants) as entrant on own.player = entrant.player
        where own.pool = getvariable('pool')::varchar and entrant.rating is null
    ),

    filled as (
        select
            entrant.place,
            entrant.player,
            coalesce(entrant.rating, round(unlisted.rating)::integer) as rating
        from query_table(entrants) as entrant
        left join unlisted on entrant.place = unlisted.place
    ),

    forecasts as (
        select * from player_pairings('filled', asked_speed := asked_speed)
    ),

    pool_games as (
        select
            pool,
            chosen_speed(speed, asked_speed) as speed,
            count(*) as games,
            max(played_on) as last_day
        from finished_games
        where pool in (select unlisted.pool from unlisted)
        group by pool
    ),

    field as (
        select distinct
            filled.place,
            coalesce(filled.rating, listed.white_elo) as plays_at,
            coalesce(unlisted.games, listed.white_games) as games,
            coalesce(unlisted.last_played > pool_games.last_day - 365, listed.white_is_covered, true)
                as is_covered,
            coalesce(unlisted.deviation, listed.white_doubt, strength_doubt(plays_at, 0)) as doubt,
            coalesce(unlisted.deviation, given_deviation(plays_at)) as deviation,
            coalesce(unlisted.is_own, false) as is_own,
            unlisted.place is null as is_listed
        from filled
        inner join pool_games on pool_games.speed is not null
        left join unlisted on filled.place = unlisted.place
        left join forecasts as listed on filled.place = listed.white_place
        where plays_at is not null
        qualify
            count(distinct filled.place) over ()
            = (select count(distinct everyone.place) from filled as everyone)
    ),

    cells as (
        select
            pool,
            0 as period,
            white_score,
            round(ln(expected_score / (1 - expected_score)) * 20) / 20 as gap,
            [1, gap] as inputs,
            avg(white_elo + black_elo) / 2 as rating,
            count(*) as games,
            sum(white_score) as points
        from own_rated_games
        group by pool, white_score, gap, (white_elo + black_elo) // 100
    ),

    priors as (
        select
            pool_games.pool,
            list(term.elo_weight::double order by term.place) as means,
            list(term.prior_sd::double order by term.place) as sds
        from pool_games
        inner join forecast_inputs as term on term.input in ('white', 'gap')
        group by pool_games.pool
    ),

    fits as (
        select * from fit_logistic('cells', 'priors', 1)
    ),

    fitted_cells as (
        select
            cells.*,
            list_inner_product(cells.inputs, fits.weights) as logit
        from cells
        inner join fits on cells.pool = fits.pool
    ),

    pairs as (
        select
            pool_games.* exclude (last_day),
            white.place as white_place,
            black.place as black_place,
            white.plays_at as white_elo,
            black.plays_at as black_elo,
            white.games as white_games,
            black.games as black_games,
            white.is_covered as white_is_covered,
            white.doubt as white_doubt,
            black.doubt as black_doubt,
            white.is_own as white_is_own,
            black.is_own as black_is_own,
            glicko2_forecast(white.plays_at - black.plays_at, white.deviation, black.deviation) as unfitted,
            fits.weights[1] + fits.weights[2] * ln(unfitted / (1 - unfitted)) as logit,
            logistic(logit) as forecast_score,
            draw_by_rating(draws, logit, (white.plays_at + black.plays_at) / 2) as draw,
            forecast_score - draw / 2 as win,
            1 - forecast_score - draw / 2 as loss
        from field as white
        inner join field as black on white.place != black.place and not (white.is_listed and black.is_listed)
        cross join pool_games
        cross join fits
        cross join draws_by_rating('fitted_cells') as draws
    )

    select * from as_pairings('pairs')
    union all by name
    select forecasts.* from forecasts
    inner join field as white on forecasts.white_place = white.place
    inner join field as black on forecasts.black_place = black.place
    where white.is_listed and black.is_listed;
