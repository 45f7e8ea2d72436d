-- One row per pool: White's chances in a game between these two ratings.
create or replace macro predict(white_rating, black_rating) as table
    with asked as (
        select white_rating - black_rating as gap
    ),

    fitted as (
        select
            elo_fit.pool,
            elo_fit.games,
            elo_fit.problem,
            asked.gap,
            elo_fit.intercept + elo_fit.gap_factor * gap_logit(asked.gap) as logit,
            z_95() * fit_error(1, gap_logit(asked.gap), elo_fit.error_matrices) as margin
        from elo_fit
        cross join asked
    ),

    nearby as (
        select
            pool,
            gap not between min(rating_diff) and max(rating_diff) as is_outside_data,
            min(rating_diff) as lowest_gap,
            max(rating_diff) as highest_gap,
            coalesce(sum(games) filter (where abs(rating_diff - gap) <= 25), 0)::bigint as near_games,
            sum(wins) filter (where abs(rating_diff - gap) <= 25)::bigint as near_wins,
            sum(draws) filter (where abs(rating_diff - gap) <= 25)::bigint as near_draws
        from pool_counts
        cross join asked
        group by pool, gap
    ),

    -- The paper's way: the gap's rank, through the rank line, to the two shares around the predicted rank.
    ranks as (
        select
            pool,
            gap,
            list(score_share order by rank_y) as shares,
            least(count(*) filter (where rating_diff < abs(gap)), count(*) - 1) as gap_rank
        from ranked_points
        cross join asked
        where gap != 0
        group by pool, gap
    ),

    rank_intervals as (
        select
            pool,
            floor(rank_intercept + rank_slope * gap_rank)::integer + 1 as place,
            list_transform(
                [shares[place], coalesce(shares[place + 1], shares[place])],
                lambda share: 0.5 + sign(gap) * (share - 0.5)
            ) as bounds
        from ranks
        inner join regression using (pool)
    )

    select
        fitted.pool,
        fitted.games,
        fitted.gap,
        fitted.problem,
        logistic(fitted.logit) as expected_score,
        logistic(fitted.logit - fitted.margin) as low,
        logistic(fitted.logit + fitted.margin) as high,
        win_probability(logistic(fitted.logit), draw_model.c) as win,
        draw_probability(logistic(fitted.logit), draw_model.c) as draw,
        win_probability(logistic(-fitted.logit), draw_model.c) as loss,
        expected_score(fitted.gap, 0) as elo,
        fide_expected_score(white_rating, black_rating)::double as fide_table,
        paper_line(fitted.gap, regression.intercept, regression.slope) as paper_line,
        list_min(rank_intervals.bounds) as paper_rank_low,
        list_max(rank_intervals.bounds) as paper_rank_high,
        nearby.* exclude (pool),
        mean_score(nearby.near_wins, nearby.near_draws, nearby.near_games) as near_score,
        score_bound(nearby.near_wins, nearby.near_draws, nearby.near_games, -1) as near_low,
        score_bound(nearby.near_wins, nearby.near_draws, nearby.near_games, 1) as near_high
    from fitted
    inner join nearby on fitted.pool = nearby.pool
    inner join draw_model on fitted.pool = draw_model.pool
    left join regression on fitted.pool = regression.pool
    left join rank_intervals on fitted.pool = rank_intervals.pool
    order by fitted.games desc, fitted.pool asc;
