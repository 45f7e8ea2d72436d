-- One row per person whom a typed name or FIDE id may mean, with their spellings.
create or replace macro find_players(typed) as table
    with pooled as (
        select
            regexp_matches(pool, '^(lichess|chesscom|fics) ') as is_online,
            unnest([white, black]) as player,
            unnest([white_fide_id, black_fide_id]) as fide_id
        from games
        where getvariable('pool') is null or pool = getvariable('pool')::varchar
    ),

    stored_names as (
        select
            player,
            fide_id,
            is_online,
            count(*) as games
        from pooled
        where player is not null
            and (not is_online or contains(player, ' ') or lower(player) = lower(trim(typed)))
        group by all
    ),

    worded as materialized (
        select
            player,
            fide_id,
            (is_online and not contains(player, ' ')) or regexp_matches(player, '[:/&+]') as is_handle,
            sum(games)::bigint as games,
            name_words(player, is_handle) as words
        from stored_names
        where not is_handle or lower(player) = lower(trim(typed))
        group by player, fide_id, is_handle
    ),

    wanted as (
        select flatten(list(words)) as words
        from (
            select name_words(typed, false) as words
            union all
            select list_filter(words, lambda word: length(word) > 1) from worded
            where fide_id = try_cast(typed as integer)
        )
    ),

    namesakes as (
        select worded.* from worded, wanted
        where worded.is_handle or list_has_any(worded.words, wanted.words)
    ),

    spellings as materialized (
        select
            worded.*,
            name_words(split_part(worded.player, ',', 1), worded.is_handle) as surname
        from worded
        where
            worded.player in (select namesakes.player from namesakes)
            or worded.fide_id in (select namesakes.fide_id from namesakes)
    ),

    matches as (
        select
            spellings.*,
            owners.person,
            case
                when spellings.fide_id = try_cast(typed as integer) then 0
                when lower(spellings.player) = lower(trim(typed)) and len(spellings.words) > 1 then 1
                when
                    list_sort(spellings.words) = list_sort(name_words(typed, false))
                    and len(spellings.words) > 1
                    then 2
                when spellings.is_handle or abbreviates(name_words(typed, false), spellings.words) then 3
                when abbreviates(spellings.words, name_words(typed, false)) then 4
            end as closeness
        from spellings
        inner join people_of('spellings') as owners
            on spellings.player = owners.player and spellings.is_handle = owners.is_handle
                and spellings.fide_id is not distinct from owners.fide_id
    )

    select
        arg_max(player, (length(plain_words(player)), games, player)) as player,
        max(fide_id) as fide_id,
        list_sort(list(distinct player)) as spellings,
        sum(games)::bigint as games
    from matches
    group by person
    having min(closeness) = (select min(best.closeness) from matches as best)
    order by sum(games) desc, min(player) asc;
