-- The games of each spelling in each pool, among some rows of game_sides.
create or replace macro count_spellings(sides) as table
    select
        pool,
        handle_site,
        spelling,
        fide_id,
        spelling_key(handle_site, spelling, fide_id) as spelling_key,
        count(*) as games
    from query_table(sides)
    group by pool, handle_site, spelling, fide_id;

create or replace view stored_names as
with named_sides as (
    select * from game_sides
    where handle_site = ''
)

select * from count_spellings('named_sides');
comment on view stored_names is
'Internal. One row per pool, spelling and FIDE id, in the pools whose players go by their own names.';
