create or replace view game_sides as
select
    pool,
    handle_site(pool) as platform,
    year,
    white as spelling,
    white_fide_id as fide_id,
    white_elo as rating
from games
union all
select
    pool,
    handle_site(pool) as platform,
    year,
    black as spelling,
    black_fide_id as fide_id,
    black_elo as rating
from games;
comment on view game_sides is 'Internal. One row per stored game and side, whatever the filters.';
