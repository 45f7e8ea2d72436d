-- Whether each short word starts a long one (or differs as Gary from Garry), and one stands in full.
create or replace macro abbreviates(short_words, long_words) as
len(list_filter(short_words, lambda word: length(word) > 1 and list_contains(long_words, word))) > 0
and len(short_words) <= len(long_words)
and list_bool_and(list_transform(short_words, lambda word: list_bool_or(list_transform(
    long_words,
    lambda whole: undoubled(whole) = undoubled(word)
    or (starts_with(whole, word) and not regexp_matches(word, '\pN'))
))));

-- One row per person whom a typed name or FIDE id may mean, the busiest first. Only the best kind of match
-- is given. If the variable pool is set, only that pool's games are searched and counted.
create or replace macro find_players(typed) as table
    with handle_sides as (
        select * from game_sides
        where handle_site != '' and (contains(spelling, ' ') or lower(spelling) = lower(trim(typed::varchar)))
    ),

    in_all_pools as (
        select * from stored_names
        union all
        select * from count_spellings('handle_sides')
    ),

    searched as (
        select * from in_all_pools
        where getvariable('pool') is null or pool = getvariable('pool')::varchar
    ),

    owned as materialized (
        select * from with_person('searched')
    ),

    -- All the spellings of those who have the typed id or one of the typed words.
    candidates as (
        select * from owned
        where
            player in (
                select near.player from owned as near
                where
                    near.player = try_cast(trim(typed::varchar) as integer)
                    or list_has_any(name_words(near.spelling), name_words(typed::varchar))
            )
    ),

    spellings as (
        select
            *,
            unnest(spellings) as spelling
        from people_among('candidates')
    ),

    worded as (
        select
            *,
            trim(typed::varchar) as wanted,
            name_words(wanted) as wanted_words,
            name_words(spelling) as words
        from spellings
    ),

    matches as (
        select
            * exclude (spelling, wanted, wanted_words, words),
            min(case
                when fide_id = try_cast(wanted as integer) then 0
                when is_whole_name(spelling)
                    then case when strip_accents(lower(spelling)) = strip_accents(lower(wanted)) then 3 end
                when not list_has_any(words, wanted_words) then null
                when lower(spelling) = lower(wanted) then 1
                when list_sort(words) = list_sort(wanted_words) then 2
                when abbreviates(wanted_words, words) then 3
                when spelling = name and abbreviates(words, wanted_words) then 4
            end) as closeness
        from worded
        group by all
        having closeness is not null
    )

    select
        name as player,
        fide_id,
        spellings,
        games,
        platform,
        matches.player as player_key,
        spelling_keys
    from matches
    qualify closeness = min(closeness) over ()
    order by games desc, name asc, player_key asc;
