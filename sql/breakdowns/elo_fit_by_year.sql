create or replace view elo_fit_by_year as
with games_by_year as not materialized (
    select
        *,
        year as slice
    from rated_games
    where year is not null
)

select * rename (slice as year) from fit_by('games_by_year');
comment on view elo_fit_by_year is 'One row per pool and year: the Elo fit.';
