-- A stored game is like the one asked about if both its ratings are within this many points.
create or replace macro near_points() as 50;

-- One row per pool of these rating_pairings: the first entrant's game with White against the second,
-- beside the stored games like it and the other ways to predict it.
create or replace macro beside_other_answers(pairings) as table
    with asked as (
        select
            *,
            white_elo - black_elo as gap
        from query_table(pairings)
        where white_place = 1 and black_place = 2
    ),

    nearby as (
        select
            pool,
            min(rating_diff) as lowest_gap,
            max(rating_diff) as highest_gap,
            min(least(white_elo, black_elo)) as lowest_rating,
            max(greatest(white_elo, black_elo)) as highest_rating,
            count(*) filter (where is_near) as near_games,
            sum((white_score = 1)::integer) filter (where is_near)::bigint as near_wins,
            sum((white_score = 0.5)::integer) filter (where is_near)::bigint as near_draws
        from (
            select
                game.*,
                greatest(abs(game.white_elo - asked.white_elo), abs(game.black_elo - asked.black_elo))
                <= near_points() as is_near
            from counted_games as game
            inner join asked on game.pool = asked.pool and game.speed = asked.speed
        )
        group by pool
    ),

    -- The paper's way: the gap's rank, through the rank line, to the two shares around the predicted rank.
    ranks as (
        select
            pool,
            gap,
            list(score_share order by rank_y) as shares,
            least(count(*) filter (where rating_diff < abs(gap)), count(*) - 1) as gap_rank
        from ranked_points
        inner join asked using (pool)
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
        asked.pool,
        asked.speed,
        asked.games,
        asked.gap,
        asked.problem,
        case
            when asked.problem is null then round(columns('^(expected_score|low|high|win|draw|loss)$'), 10)
        end,
        expected_score(asked.gap, 0) as elo,
        fide_expected_score(asked.white_elo, asked.black_elo)::double as fide_table,
        paper_line(asked.gap, regression.intercept, regression.slope) as paper_line,
        list_min(rank_intervals.bounds) as paper_rank_low,
        list_max(rank_intervals.bounds) as paper_rank_high,
        asked.gap not between nearby.lowest_gap and nearby.highest_gap
        or least(asked.white_elo, asked.black_elo) < nearby.lowest_rating - near_points()
        or greatest(asked.white_elo, asked.black_elo) > nearby.highest_rating + near_points()
            as is_outside_data,
        nearby.* exclude (pool),
        near_points() as near_points,
        mean_score(nearby.near_wins, nearby.near_draws, nearby.near_games) as near_score,
        score_bound(nearby.near_wins, nearby.near_draws, nearby.near_games, -1) as near_low,
        score_bound(nearby.near_wins, nearby.near_draws, nearby.near_games, 1) as near_high
    from asked
    inner join nearby on asked.pool = nearby.pool
    left join regression on asked.pool = regression.pool
    left join rank_intervals on asked.pool = rank_intervals.pool
    order by asked.games desc, asked.pool asc;
