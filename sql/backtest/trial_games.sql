-- The backtest's rating period. Change it with, for instance, `set variable period = 'week'`.
create or replace macro backtest_period() as coalesce(getvariable('period')::varchar, 'month');

-- Whether a game is held out by a row of backtest_cuts. It is null for a game that has no place in the pool's
-- order, and so might be from the future of any other.
create or replace macro is_held_out(played_on, year, numbered_period, cut) as
coalesce(game_day(played_on, year) >= cut.later_from, numbered_period >= cut.later_period);

-- The games that the backtest replays, as rows of in_periods, given the rows of backtest_cuts.
-- Those of the kind that is scored help to choose K before the cut, and have a held_out_key from it on.
create or replace macro trial_games(pool_cuts) as table
    with ordered_games as (
        select
            named.*,
            is_held_out(named.played_on, named.year, named.numbered_period, cut) as is_later,
            not cut.has_tags or (named.white_elo + named.black_elo is not null and not named.lacks_colours)
                as is_scored,
            cut.later_from
        from games_to_rate as named
        inner join query_table(pool_cuts) as cut on named.pool = cut.pool
        where is_later is not null
    )

    select
        * exclude (is_later, is_scored, later_from),
        is_scored and coalesce(day < later_from, not is_later) as chooses_k,
        case when is_scored and is_later then game_key end as held_out_key
    from in_periods('ordered_games', backtest_period());

-- These games, each with what must be added to White's lead before it is forecast. A newcomer's start rests
-- on their first period's results, so in that period their blind rating takes its place.
create or replace macro with_blind_shift(period_games, starters) as table
    with shifts as (
        select
            entrant,
            first_period,
            blind_rating - first_rating as shift
        from query_table(starters)
        where shift != 0
    )

    select
        game.*,
        coalesce(white.shift, 0) - coalesce(black.shift, 0) as blind_shift
    from query_table(period_games) as game
    left join shifts as white
        on game.white_entrant = white.entrant and game.period_number = white.first_period
    left join shifts as black
        on game.black_entrant = black.entrant and game.period_number = black.first_period;
