-- As a user's would be, the weights are brought up to date from time to time, with the games known by then.
create or replace macro held_out_periods() as 12;

create or replace view held_out_forecasts as
with played as materialized (
    select * from forecast_games()
),

cuts as (
    select
        pool,
        day_number(later_from) as cut_day
    from holdout
),

spans as materialized (
    select * from spans_before('cuts', 'played')
),

histories as materialized (
    select * from histories_in('spans', 'played')
),

later_games as (
    select
        played.*,
        period_of(played.day, spans, held_out_periods()) - 1 as period
    from played
    inner join spans on played.pool = spans.pool and played.day >= spans.cut_day
),

modelled as (
    select * from described_games('later_games', 'histories')
    inner join fit_forecast('spans', 'played', 'histories', held_out_periods()) using (pool, period)
)

select
    rated_games.pool,
    rated_games.game_key,
    rated_games.played_on,
    rated_games.year,
    rated_games.speed,
    rated_games.white,
    rated_games.black,
    rated_games.white_player,
    rated_games.black_player,
    rated_games.white_elo,
    rated_games.black_elo,
    rated_games.white_score,
    rated_games.expected_score,
    forecasts.forecast_score,
    forecasts.win,
    forecasts.draw,
    forecasts.loss
from with_forecasts('modelled') as forecasts
inner join rated_games on forecasts.game_key = rated_games.game_key;
comment on view held_out_forecasts is
'One row per game of the held-out quarter: White''s chances, forecast from earlier days alone.';
