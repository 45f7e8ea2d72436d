create or replace view elo_fit_by_year as
with games_by_year as not materialized (
    select
        *,
        year as slice
    from counted_games
    where year is not null
)

select * rename (slice as year) from breakdown_by('games_by_year')
order by pool, year;
comment on view elo_fit_by_year is 'One row per pool and year: the Elo fit.';
