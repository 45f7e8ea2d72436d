-- The speed of a pool's forecast: the one asked for, else classical, else the first that it has.
create or replace macro chosen_speed(speed, asked_speed) as
arg_min(speed, speed_order(speed)) filter (where coalesce(speed = asked_speed, true));

-- One row per pool and person: how they stand on the day after the pool's last game, with the pool's model.
-- Their rating is the latest, or the latest at this kind of speed if that is under a year older.
create or replace macro outlooks_at(asked_speed) as table
    with played as materialized (
        select * from forecast_games()
    ),

    cuts as materialized (
        select
            pool,
            null::integer as cut_day,
            chosen_speed(speed, asked_speed) as speed,
            count(*) as pool_games
        from played
        group by pool
        having chosen_speed(played.speed, asked_speed) is not null
    ),

    spans as materialized (
        select * from spans_before('cuts', 'played')
    ),

    histories as materialized (
        select * from histories_in('spans', 'played')
    ),

    models as materialized (
        select * from fit_forecast('spans', 'played', 'histories', 1)
        inner join cuts using (pool)
        inner join spans using (pool)
    ),

    latest as (
        select
            pool,
            player,
            count(*) as games,
            max(known_on) as last_known,
            arg_max(rating, recency + rating / 1e9) as rating
        from (
            select
                played.pool,
                played.known_on,
                played.day + played.time_of_day
                + 365 * (is_fast(played.speed) = is_fast(cuts.speed))::integer as recency,
                unnest([played.white_player, played.black_player]) as player,
                unnest([played.white_elo, played.black_elo]) as rating
            from played
            inner join cuts on played.pool = cuts.pool
        )
        group by pool, player
    ),

    people as materialized (
        select
            latest.* exclude (last_known),
            latest.last_known > models.last_day - 365 as is_active,
            level_of(latest.rating, models.levels) as level,
            history.games as recent_games,
            latest.rating + usual_deficit(history) as usual_opponent,
            described(history, latest.rating, models.speed) as own
        from latest
        inner join models on latest.pool = models.pool
        inner join histories as history
            on latest.pool = history.pool and latest.player = history.player and models.last_day < history.day
    )

    select
        people.*,
        models.* exclude (pool),
        lines.typical
    from people
    inner join models on people.pool = models.pool
    inner join typical_lines('people') as lines on people.pool = lines.pool;
