-- One row per person among these rows of game_sides.
create or replace macro people_among(sides) as table
    with spellings as (
        select
            handle_site,
            spelling,
            spelling_key(handle_site, spelling, fide_id) as own_key,
            side_key(pool, spelling, fide_id) as side_key,
            count(*) as games
        from query_table(sides)
        group by pool, handle_site, spelling, fide_id
    )

    select
        coalesce(aliases.player, spellings.own_key) as player,
        arg_max(spellings.spelling, (length(spellings.spelling), spellings.games, spellings.spelling))
            as name,
        list_sort(list_distinct(list(spellings.spelling))) as spellings,
        max(case when spellings.own_key > 0 then spellings.own_key::integer end) as fide_id,
        sum(spellings.games)::bigint as games,
        max(nullif(spellings.handle_site, '')) as platform,
        list_sort(list(spellings.side_key)) as spelling_keys
    from spellings
    left join aliases on spellings.own_key = aliases.spelling_key
    where spellings.own_key is not null
    group by all;

create or replace view players as
select * exclude (spelling_keys) from people_among('game_sides');
comment on view players is 'One row per person in the stored games, whatever the filters.';
