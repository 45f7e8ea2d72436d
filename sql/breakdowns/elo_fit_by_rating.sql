create or replace view elo_fit_by_rating as
with games_by_rating as not materialized (
    select
        *,
        (white_elo + black_elo) // 400 * 200 as slice
    from rated_games
)

select
    * rename (slice as rating_from),
    slice + 199 as rating_to
from fit_by('games_by_rating');
comment on view elo_fit_by_rating is
'One row per pool and 200-point band of the two players'' mean rating: the Elo fit.';
