create or replace view elo_fit_by_month as
with games_by_month as not materialized (
    select
        *,
        date_trunc('month', played_on)::date as slice
    from rated_games
    where played_on is not null
)

select * rename (slice as month) from fit_by('games_by_month');
comment on view elo_fit_by_month is 'One row per pool and month, given as its first day: the Elo fit.';
