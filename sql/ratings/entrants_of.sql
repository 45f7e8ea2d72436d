-- The rating on which a player with no tagged one starts.
create or replace macro newcomer_rating() as 1500::double;

-- One row per game and side, from rows of in_periods.
create or replace macro sides_of(period_games) as table
    select
        pool,
        white_player as player,
        white_entrant as entrant,
        white_elo as tag,
        white_score as score,
        day,
        clock_time,
        period_number,
        starts_on
    from query_table(period_games)
    union all
    select
        pool,
        black_player as player,
        black_entrant as entrant,
        black_elo as tag,
        1 - white_score as score,
        day,
        clock_time,
        period_number,
        starts_on
    from query_table(period_games);

-- One row per pool and person in rows of in_periods, with the rating that they start on.
create or replace macro entrants_of(period_games) as table
    select
        entrant,
        any_value(pool) as pool,
        any_value(player) as player,
        -- The earliest tag, and of several that nothing sets in order, the lowest. Undated games come first.
        arg_min(tag, coalesce(epoch(clock_time), epoch(day), -1e11) + tag / 10000) as first_tag,
        coalesce(first_tag, newcomer_rating()) as first_rating,
        min(period_number) as first_period,
        min(case when tag is not null then period_number end) as first_tagged_period,
        count(*) as games,
        sum(score) as points,
        max(day) as last_played
    from sides_of(period_games)
    group by entrant;
