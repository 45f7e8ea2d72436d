-- Where the variable asked_players is not set, everyone is asked about.
create or replace view asked_outlooks as  -- cached
with played as (
    select * from forecast_games()
),

asked as (
    select * from days_played('played')
    where coalesce(list_contains(getvariable('asked_players')::bigint[], player), true)
)

select * from outlooks_of('played', 'asked', getvariable('asked_speed')::varchar);
comment on view asked_outlooks is
'Internal. One row per pool and person whom a command asks about, and one per pool for its model.';
