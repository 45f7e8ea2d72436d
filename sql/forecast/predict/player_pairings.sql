-- The columns that pairings show, from pairs with their forecasts.
create or replace macro as_pairings(forecasts) as table
    select
        pool,
        speed,
        games,
        columns('^(white|black)_(place|elo|games|doubt)$'),
        white_is_covered,
        white_elo - black_elo as gap,
        round(forecast_score, 10) as expected_score,
        round(logistic(logit - z_95() * gap_logit(sqrt(white_doubt ** 2 + black_doubt ** 2))), 10) as low,
        round(logistic(logit + z_95() * gap_logit(sqrt(white_doubt ** 2 + black_doubt ** 2))), 10) as high,
        round(columns('^(win|draw|loss)$'), 10),
        expected_score(white_elo, black_elo) as elo,
        fide_expected_score(white_elo, black_elo)::double as fide_table,
        columns('^(inputs|weights|white_is_own|black_is_own)$')
    from query_table(forecasts);

-- One row per ordered pair of these entrants (place, player, rating), in each pool where all have outlooks:
-- White's chances by the forecast. An entrant's rating, if given, stands in for the player's latest.
-- One with a rating and no games is typical of that rating.
create or replace macro pairings_from(entrants, outlooks) as table
    with models as (
        select * from models_among(outlooks)
    ),

    field as (
        select
            models.pool,
            entrant.place,
            coalesce(entrant.rating, outlook.rating) as elo,
            outlook.games,
            -- A player who has stopped, or a rating far from any stored, makes for a guess.
            coalesce(
                outlook.is_active, elo between models.levels.lowest - 200 and models.levels.highest + 200
            ) as is_covered,
            strength_doubt(elo, coalesce(outlook.recent_games, 0)) as doubt,
            coalesce(outlook.own, typical_player(models.typical, level_of(elo, models.levels))) as own
        from models
        cross join query_table(entrants) as entrant
        left join query_table(outlooks) as outlook
            on models.pool = outlook.pool and entrant.player = outlook.player
        where elo is not null
        qualify
            count(*) over (partition by models.pool)
            = (select count(distinct everyone.place) from query_table(entrants) as everyone)
    ),

    pairs as (
        select
            models.* rename (pool_games as games),
            first_side.place as white_place,
            second_side.place as black_place,
            first_side.elo as white_elo,
            second_side.elo as black_elo,
            first_side.games as white_games,
            second_side.games as black_games,
            first_side.is_covered as white_is_covered,
            first_side.doubt as white_doubt,
            second_side.doubt as black_doubt,
            false as white_is_own,
            false as black_is_own,
            first_side.own as white,
            second_side.own as black
        from models
        inner join field as first_side on models.pool = first_side.pool
        inner join field as second_side
            on models.pool = second_side.pool and first_side.place != second_side.place
    ),

    forecasts as (
        select * from with_forecasts('pairs')
    )

    select * from as_pairings('forecasts');

-- The same, from the stored games.
create or replace macro player_pairings(entrants, asked_speed := null) as table
    with played as (
        select * from forecast_games()
    ),

    entered as (
        select
            stored.pool,
            entrant.player
        from pool_sites as stored
        cross join query_table(entrants) as entrant
    ),

    entered_outlooks as (
        select * from outlooks_of('played', 'entered', asked_speed)
    )

    select * from pairings_from(entrants, 'entered_outlooks');
