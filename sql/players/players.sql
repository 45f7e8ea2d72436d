-- The rows of count_spellings, each with the key of its person.
create or replace macro with_person(counted_spellings) as table
    select
        counted.*,
        coalesce(aliases.player, counted.spelling_key) as player
    from query_table(counted_spellings) as counted
    left join aliases on counted.spelling_key = aliases.spelling_key
    where counted.spelling_key is not null;

-- One row per person among the rows of with_person.
create or replace macro people_among(owned_spellings) as table
    select
        player,
        arg_max(spelling, (length(spelling), games, spelling)) as name,
        list_sort(list_distinct(list(spelling))) as spellings,
        case when player > 0 then player::integer end as fide_id,
        sum(games)::bigint as games,
        max(nullif(handle_site, '')) as platform,
        list_sort(list(side_key(pool, spelling, fide_id))) as spelling_keys
    from query_table(owned_spellings)
    group by player;

create or replace view players as
with all_spellings as (
    select * from count_spellings('game_sides')
),

all_owners as (
    select * from with_person('all_spellings')
)

select * exclude (spelling_keys) from people_among('all_owners');
comment on view players is 'One row per person in the stored games, whatever the filters.';
