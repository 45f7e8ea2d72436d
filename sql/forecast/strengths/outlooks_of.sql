-- The speed of a pool's forecast: the one asked for, else classical, else the first that it has.
create or replace macro chosen_speed(speed, asked_speed) as
arg_min(speed, speed_order(speed)) filter (where coalesce(speed = asked_speed, true));

-- One row per pool of these forecast_games and person of `people` (pool, player) who plays in it: how they
-- stand on the day after the pool's last game, and a row with no player for the pool's model.
-- Histories are summed only for these people and for those to whom the model is fitted.
-- Their rating is the latest, or the latest at this kind of speed if that is under a year older.
create or replace macro outlooks_of(played, people, asked_speed) as table
    with cuts as (
        select
            pool,
            null::integer as cut_day,
            chosen_speed(speed, asked_speed) as speed,
            count(*) as pool_games
        from query_table(played) as game
        group by pool
        having chosen_speed(game.speed, asked_speed) is not null
    ),

    spans as (
        select * from spans_before('cuts', played)
    ),

    training as (
        select * from training_games('spans', played, 1)
    ),

    -- The people whose outlook is needed: those asked about, and a sample that shows what is typical.
    described_people as (
        select
            pool,
            player,
            bool_or(share is null) as is_asked,
            max(share) as share
        from (
            select * from query_table(people)
            union all by name
            select * from typical_sample('training')
        )
        group by pool, player
    ),

    wanted_days as (
        select * from days_played('training')
        union all
        select
            described_people.pool,
            described_people.player,
            spans.last_day + 1 as day
        from described_people
        inner join spans on described_people.pool = spans.pool
    ),

    histories as (
        select * from histories_in('spans', played, 'wanted_days')
    ),

    models as (
        select * from fit_forecast('spans', 'training', 'histories', 1)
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
                game.pool,
                game.known_on,
                game.day + game.time_of_day
                + 365 * (is_fast(game.speed) = is_fast(cuts.speed))::integer as recency,
                unnest([game.white_player, game.black_player]) as player,
                unnest([game.white_elo, game.black_elo]) as rating
            from query_table(played) as game
            inner join cuts on game.pool = cuts.pool
        )
        semi join described_people using (pool, player)
        group by pool, player
    ),

    outlooks as (
        select
            described_people.*,
            latest.games,
            latest.rating,
            latest.last_known > models.present - 365 as is_active,
            level_of(latest.rating, models.levels) as level,
            history.games as recent_games,
            latest.rating + usual_deficit(history) as usual_opponent,
            described(history, latest.rating, models.speed) as own
        from latest
        inner join described_people
            on latest.pool = described_people.pool and latest.player = described_people.player
        inner join models on latest.pool = models.pool
        inner join histories as history
            on latest.pool = history.pool and latest.player = history.player and models.last_day < history.day
    )

    select
        models.*,
        curves.typical
    from models
    inner join typical_curves('outlooks') as curves on models.pool = curves.pool
    union all by name
    select * exclude (is_asked, share, level) from outlooks
    where is_asked;

-- The rows of outlooks_of that hold each pool's model.
create or replace macro models_among(outlooks) as table
    select * exclude (player, rating, is_active, games, recent_games, usual_opponent, own)
    from query_table(outlooks)
    where player is null;
