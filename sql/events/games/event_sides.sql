-- One row per player and game, bye or forfeit on these edition_days. Points are out of one. A game that
-- awaits its result has none, and nor has a bye whose worth is not given. `nth` counts each player's rows in
-- order.
create or replace macro event_sides(some_days) as table
    with their_games as (
        select
            game.* exclude (event),
            days.event
        from filtered_games as game
        inner join query_table(some_days) as days
            on game.pool = days.pool and event_name(game.event, game.source) = days.tagged
                and game.played_on is not distinct from days.played_on
                and game.year is not distinct from days.year
        where game.set_aside is distinct from 'against themselves'
    ),

    sides as (
        select
            columns('^(pool|event|game_key|stored_row|speed|set_aside|event_(rounds|type)|lacks_colours)$'),
            game_day(played_on, year) as day,
            -- Only an organiser's file gives a bye.
            white_awarded is not null and black_player is null as is_listed_bye,
            round_number(round) as tagged_round,
            coalesce(white_score, white_points) is not null as is_played,
            unnest([true, false]) as is_white,
            case when is_white then white_player else black_player end as player,
            case when is_white then black_player else white_player end as opponent,
            case when is_white then white_team else black_team end as team,
            case when is_white then black_team else white_team end as opposing_team,
            case when is_white then white_elo else black_elo end as rating,
            case when is_white then black_elo else white_elo end as opponent_rating,
            year - case when is_white then white_born else black_born end as age,
            case
                when is_white then coalesce(white_score, white_points, white_awarded)
                else coalesce(1 - white_score, black_points, black_awarded)
            end as points,
            (
                tagged_round, points is null, played_on, speed_order(speed),
                try_cast(regexp_extract(round, '\D(\d+)$', 1) as integer), started_at,
                file_order(is_kept, reading, record), game_key
            ) as moment
        from with_players('their_games')
    ),

    -- A broadcast may hold a board twice, once without its result.
    counted as (
        select * from sides
        where player is not null and (coalesce(opponent, points) is not null or set_aside = 'unplayed')
        qualify points is not null or tagged_round is null or row_number() over (
                partition by pool, event, player, opponent, tagged_round, is_white order by moment
            ) = 1
    )

    select
        * exclude (moment),
        row_number() over (partition by pool, event, player order by moment)::integer as nth
    from counted;
