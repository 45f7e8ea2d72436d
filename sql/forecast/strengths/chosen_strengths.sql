create or replace view chosen_strengths as  -- cached
with played as (
    select * from forecast_games()
),

chosen as (
    select
        pool,
        unnest([
            case when is_chosen_side(pool, white, white_fide_id) then white_player end,
            case when is_chosen_side(pool, black, black_fide_id) then black_player end
        ]) as player
    from rated_games
),

chosen_outlooks as (
    select * from outlooks_of('played', 'chosen', null)
),

strengths as (
    select * from strengths_of('played', 'chosen_outlooks')
),

usual_games as (
    select
        *,
        player as white_place,
        0 as black_place
    from strengths
)

select
    strengths.* exclude (inputs, weights),
    arg_max(causes.cause, causes.rating_points * sign(strengths.strength - strengths.rating)) as main_cause
from strengths
inner join forecast_causes('usual_games') as causes
    on strengths.pool = causes.pool and strengths.player = causes.white_place
where causes.cause != 'first move'
group by all;
comment on view chosen_strengths is
'One row per pool and chosen player: their row of player_strengths, found without working out everyone''s.';
