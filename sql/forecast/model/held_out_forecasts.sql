-- As a user's would be, the weights are brought up to date from time to time, with the games known by then.
create or replace macro held_out_periods() as 12;

create or replace view held_out_forecasts as  -- cached
with played as (
    select * from forecast_games()
),

cuts as (
    select
        pool,
        day_number(later_from) as cut_day
    from holdout
),

spans as (
    select * from spans_before('cuts', 'played')
),

training as (
    select * from training_games('spans', 'played', held_out_periods())
),

later_games as (
    select
        played.*,
        period_of(played.day, spans, held_out_periods()) - 1 as period
    from played
    inner join spans on played.pool = spans.pool and played.day >= spans.cut_day
),

wanted_days as (
    select * from days_played('training')
    union all
    select * from days_played('later_games')
),

histories as (
    select * from histories_in('spans', 'played', 'wanted_days')
),

modelled as (
    select * from described_games('later_games', 'histories')
    inner join fit_forecast('spans', 'training', 'histories', held_out_periods()) using (pool, period)
),

-- The names join at the end, so that they are not carried through the histories.
named as (
    select rated_games.* from rated_games
    inner join spans on rated_games.pool = spans.pool
    where day_number(game_day(rated_games.played_on, rated_games.year)) >= spans.cut_day
)

select
    named.pool,
    named.game_key,
    named.played_on,
    named.year,
    named.speed,
    named.white,
    named.black,
    named.white_player,
    named.black_player,
    named.white_elo,
    named.black_elo,
    named.white_score,
    named.expected_score,
    forecasts.forecast_score,
    forecasts.win,
    forecasts.draw,
    forecasts.loss
from with_forecasts('modelled') as forecasts
inner join named on forecasts.game_key = named.game_key;
comment on view held_out_forecasts is
'One row per game of the held-out quarter: White''s chances, forecast from earlier days alone.';
