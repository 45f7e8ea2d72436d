create or replace view elo_fit_by_month as
with games_by_month as not materialized (
    select
        *,
        date_trunc('month', played_on)::date as slice
    from counted_games
    where played_on is not null
)

select * rename (slice as month) from breakdown_by('games_by_month')
order by pool, month;
comment on view elo_fit_by_month is 'One row per pool and month, given as its first day: the Elo fit.';
