create or replace view replayed_forecasts as
with cuts as (
    select * from backtest_cuts
),

-- A game with no date might be from the future of any other.
dated_games as (
    select * from games_to_rate
    where year is not null
),

timetable as (
    select
        timed.* exclude (game_key, year, played_on),
        hash(timed.pool) as pool_key,
        not cuts.has_tags or (timed.white_elo is not null and timed.black_elo is not null) as is_scored,
        is_scored and timed.day < cuts.later_from as chooses_k,
        case
            when is_scored and game_day(timed.played_on, timed.year) >= cuts.later_from then timed.game_key
        end as held_out_key
    from in_periods('dated_games', backtest_period()) as timed
    inner join cuts on timed.pool = cuts.pool
),

-- A tag from the held-out quarter must not reach back to a player's games of earlier periods.
entrants as (
    select
        entrant,
        case
            when first_tagged_period > greatest(first_period, period_number(backtest_period(), later_from) - 1)
                then newcomer_rating()
            else first_rating
        end as first_rating
    from entrants_of('timetable')
    inner join cuts using (pool)
),

trial_pairings as (
    select
        period_number,
        white_entrant as white,
        black_entrant as black,
        white_score as score,
        pool_key,
        chooses_k,
        held_out_key
    from timetable
),

glicko2_periods as (
    select * from glicko2_replay(
        'timetable', 'entrants', (select period_number(backtest_period(), min(later_from)) from cuts)
    )
)

select
    cuts.pool,
    'elo_k' || trials.k as formula,
    trials.k,
    trials.deviance as earlier_deviance,
    trials.forecasts
from elo_trials('trial_pairings', 'entrants') as trials
inner join cuts on trials.pool_key = hash(cuts.pool)
union all
select
    timetable.pool,
    'glicko2' as formula,
    null as k,
    null as earlier_deviance,
    list({
        'game_key': timetable.held_out_key,
        'predicted': glicko2_forecast(
            white.rating_before - black.rating_before, white.deviation_before, black.deviation_before
        )
    }) as forecasts
from timetable
inner join glicko2_periods as white
    on timetable.white_entrant = white.entrant and timetable.period_number = white.period_number
inner join glicko2_periods as black
    on timetable.black_entrant = black.entrant and timetable.period_number = black.period_number
where timetable.held_out_key is not null
group by timetable.pool, timetable.period_number;
comment on view replayed_forecasts is
'Internal. One row per pool, rating system and period: its forecasts of White''s score in held-out games.';
