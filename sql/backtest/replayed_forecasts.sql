-- One row per held-out game between named people, given the rows of backtest_cuts: White's score as Glicko-2,
-- and Elo at each K, forecast it from the periods before.
create or replace macro replayed_forecasts(pool_cuts) as table
    with timetable as (
        select * from trial_games(pool_cuts)
    ),

    entrants as (
        select * from entrants_of('timetable', false)
    ),

    pairings as (
        select * from with_blind_shift('timetable', 'entrants')
    ),

    by_elo as (
        select * from elo_at_every_k('pairings', 'entrants')
    ),

    by_k as (
        select
            pool,
            unnest(trial_ks()) as k,
            unnest([sum(k5), sum(k10), sum(k20), sum(k30), sum(k40), sum(k60), sum(k80)]) as total
        from by_elo
        where game_key is null
        group by pool
    ),

    -- The best K is the one with the least deviance on the earlier games; of equals, the nearest to 20.
    best_ks as (
        select
            pool,
            arg_min(k, (round(total, 6), abs(k - 20), k)) as best_k
        from by_k
        group by pool
    ),

    first_cut as (
        select min(period_number) as cut_period from timetable
        where held_out_key is not null
    ),

    later_states as (
        select *
        from glicko2_replay(
                'pairings', 'entrants', (select first_cut.cut_period from first_cut),
                months := months_in(backtest_period())
            )
    )

    select
        game.pool,
        game.game_key,
        game.white_player,
        game.black_player,
        game.white_score,
        best_ks.best_k,
        columns('^k[0-9]+$') as "elo_\0",  -- noqa: RF05
        [k5, k10, k20, k30, k40, k60, k80][list_position(trial_ks(), best_ks.best_k)] as at_best_k,
        glicko2_forecast(
            white.rating_before - black.rating_before
            + case when weighs_listings() then 0 else game.blind_shift end,
            white.deviation_before,
            black.deviation_before
        ) as glicko2
    -- Left joins keep this order. Two inner ones could first pair all the states of a period with each other.
    from pairings as game
    left join by_elo on game.held_out_key = by_elo.game_key
    left join best_ks on game.pool = best_ks.pool
    left join later_states as white
        on game.white_entrant = white.entrant and game.period_number = white.period_number
    left join later_states as black
        on game.black_entrant = black.entrant and game.period_number = black.period_number
    where game.held_out_key is not null;
