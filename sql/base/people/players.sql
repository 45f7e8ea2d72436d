-- The rows of known_names, and one for each user name and pool among some rows of game_sides.
create or replace macro with_handles(known, handle_sides) as table
    with counted as (
        select
            pool,
            handle_site,
            spelling,
            fide_id,
            spelling_key(handle_site, spelling, fide_id) as spelling_key,
            count(*) as games
        from query_table(handle_sides)
        where handle_site != ''
        group by pool, handle_site, spelling, fide_id
    ),

    claimed as (
        select distinct
            spelling_key,
            player
        from query_table(known)
        where voice = 2
    )

    select
        pool,
        null as platform,
        spelling,
        fide_id,
        games,
        player
    from query_table(known)
    where games > 0
    union all
    select
        counted.pool,
        case when claimed.player is null then counted.handle_site end as platform,
        counted.spelling,
        counted.fide_id,
        counted.games,
        coalesce(claimed.player, counted.spelling_key) as player
    from counted
    left join claimed on counted.spelling_key = claimed.spelling_key
    where counted.spelling_key is not null;

-- One row per person among the rows of with_handles.
create or replace macro people_among(owned_spellings, known) as table
    with counted as (
        select
            player,
            arg_max(spelling, (games, spelling)) as commonest,
            list_sort(list_distinct(list(spelling))) as spellings,
            sum(games)::bigint as games,
            max(platform) as platform,
            list_sort(list_distinct(list(side_key(pool, spelling, fide_id)))) as spelling_keys
        from query_table(owned_spellings)
        group by player
    )

    select
        counted.player,
        coalesce(details.name, counted.commonest) as name,
        counted.spellings,
        case when counted.player > 0 then counted.player::integer end as fide_id,
        counted.games,
        counted.platform,
        details.* exclude (player, name),
        counted.spelling_keys
    from counted
    left join details_of(known) as details on counted.player = details.player;

create or replace view players as
with known as (
    select * from known_names
),

everyone as (
    select * from with_handles('known', 'game_sides')
)

select * exclude (spelling_keys, rating) from people_among('everyone', 'known');
comment on view players is 'One row per person in the stored games, whatever the filters.';
