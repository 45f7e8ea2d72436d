-- The games that lack a tag among rows like unlisted_games, as rows of in_periods, ready for a replay.
-- A missing tag is filled with the person's last earlier one. A side that then has a rating is an entrant
-- of that game alone, so it counts at that rating and keeps the others' ratings on the listed scale.
create or replace macro anchored_games(some_games) as table
    with monthly as (
        select * from in_periods(some_games, 'month')
    ),

    listings as (
        select
            entrant,
            tick,
            max(tag) as rating
        from sides_of('monthly')
        where tag is not null
        group by entrant, tick
    ),

    filled as (
        select
            game.* replace (
                coalesce(game.white_elo, white.rating) as white_elo,
                coalesce(game.black_elo, black.rating) as black_elo
            )
        from monthly as game
        asof left join listings as white on game.white_entrant = white.entrant and game.tick > white.tick
        asof left join listings as black on game.black_entrant = black.entrant and game.tick > black.tick
        where game.white_elo is null or game.black_elo is null
    )

    select
        * replace (
            case when white_elo is null then white_entrant else hash(game_key, 'white') end as white_entrant,
            case when black_elo is null then black_entrant else hash(game_key, 'black') end as black_entrant
        )
    from filled;
