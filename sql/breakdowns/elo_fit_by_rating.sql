create or replace view elo_fit_by_rating as
with games_by_rating as not materialized (
    select
        *,
        (white_elo + black_elo) // 400 * 200 as slice
    from counted_games
)

select
    * rename (slice as rating_from),
    slice + 199 as rating_to
from breakdown_by('games_by_rating')
order by pool, rating_from;
comment on view elo_fit_by_rating is
'One row per pool and 200-point band of the two players'' mean rating: the Elo fit.';
