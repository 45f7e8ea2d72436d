-- The games to which the weights are fitted, each with the period in which its result is known.
create or replace macro training_games(spans, played, periods) as table
    select
        game.*,
        period_of(least(game.known_on, span.last_day), span, periods) as period
    from query_table(played) as game
    inner join query_table(spans) as span on game.pool = span.pool
    where
        game.day >= span.from_day and period < periods
        and hash(game.day, game.white_elo, game.black_elo) % 1000
        < 1000 * case when period = 0 then span.share else span.later_share end;

-- One row per pool of the spans and period from 0: the weights for White's score and for draws,
-- from the training games known by the end of that period. They serve to forecast the next period.
create or replace macro fit_forecast(spans, training, histories, periods) as table
    with pool_priors as (
        select
            span.pool,
            levels_among((game.white_elo + game.black_elo) / 2, 1) as levels,
            (select list(elo_weight::double order by place) from forecast_inputs) as means,
            (select list(prior_sd::double order by place) from forecast_inputs) as sds
        from query_table(spans) as span
        left join query_table(training) as game on span.pool = game.pool and game.period = 0
        group by span.pool
    ),

    described_training as (
        select
            game.*,
            pool_priors.levels
        from described_games(training, histories) as game
        inner join pool_priors on game.pool = pool_priors.pool
    ),

    scores as (
        select
            pool,
            period,
            speed,
            level,
            inputs,
            habits,
            1 as games,
            white_score as points
        from with_inputs('described_training')
    ),

    score_fits as (
        select * from fit_logistic('scores', 'pool_priors', periods)
    ),

    draws_or_upsets as (
        select
            pool,
            period,
            games,
            (points = 0.5)::integer as points,
            draw_inputs(logit, level, speed, habits) as inputs
        from (
            select
                scores.*,
                list_inner_product(scores.inputs, fits.weights) as logit
            from scores
            inner join score_fits as fits on scores.pool = fits.pool and scores.period = fits.period
        ) as scored
        where not favourite_won(logit, scored.points)
    ),

    priors_for_draws as (
        select
            pool,
            draw_priors() as sds,
            list_transform(draw_priors(), lambda sd: 0) as means
        from pool_priors
    )

    select
        score_fits.*,
        pool_priors.levels,
        draw_fits.weights as draw_weights
    from score_fits
    inner join pool_priors using (pool)
    inner join fit_logistic('draws_or_upsets', 'priors_for_draws', periods) as draw_fits using (pool, period);
