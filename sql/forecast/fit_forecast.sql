-- One row per pool of the spans: the weights for White's score and for draws, from games known before the cut.
create or replace macro fit_forecast(spans, played, histories) as table
    with training_games as materialized (
        select game.*
        from query_table(played) as game
        inner join query_table(spans) as span on game.pool = span.pool
        where
            game.day >= span.from_day
            and least(game.known_on, span.last_day) < span.cut_day
            and hash(game.day, game.white_elo, game.black_elo) % 1000 < 1000 * span.share
    ),

    pool_levels as materialized (
        select
            span.pool,
            count(game.day) as training_games,
            levels_among((game.white_elo + game.black_elo) / 2, 1) as levels
        from query_table(spans) as span
        left join training_games as game on span.pool = game.pool
        group by span.pool
    ),

    described_training as (
        select * from described_games('training_games', histories)
        inner join pool_levels using (pool)
    ),

    scores as materialized (
        select
            pool,
            speed,
            level,
            inputs,
            habits,
            1 as games,
            white_score as points
        from with_inputs('described_training')
    ),

    score_priors as materialized (
        select
            pool,
            list(elo_weight::double order by place) as means,
            list(prior_sd::double order by place) as sds
        from pool_levels
        cross join forecast_inputs
        group by pool
    ),

    score_fits as materialized (
        select * from fit_logistic('scores', 'score_priors')
    ),

    draws_or_upsets as materialized (
        select
            pool,
            games,
            (points = 0.5)::integer as points,
            draw_inputs(logit, level, speed, habits) as inputs
        from (
            select *, list_inner_product(inputs, weights) as logit
            from scores
            inner join score_fits using (pool)
        ) as scored
        where not favourite_won(logit, scored.points)
    ),

    priors_for_draws as materialized (
        select
            pool,
            draw_priors() as sds,
            list_transform(sds, lambda sd: 0) as means
        from pool_levels
    )

    select
        pool,
        pool_levels.training_games,
        pool_levels.levels,
        score_fits.weights,
        draw_fits.weights as draw_weights
    from pool_levels
    inner join score_fits using (pool)
    inner join fit_logistic('draws_or_upsets', 'priors_for_draws') as draw_fits using (pool);
