-- One row per typed name or FIDE id in a list, and person whom it may mean, the busiest first. Only the best
-- kind of match is given. If the variable pool is set, only that pool's games are searched and counted.
create or replace macro find_people(typed_names) as table
    with known as (
        select * from known_names
    ),

    asked as (
        select
            typed,
            unnest(ways_to_type(trim(typed))) as wanted
        from (select distinct unnest(typed_names::varchar[]) as typed)
    ),

    -- A user name is typed whole, so the millions of others need not be counted. One with a space is a name.
    handle_sides as (
        select * from game_sides
        where
            lower(spelling) in (
                select lower(asked.wanted) from asked
                where not contains(asked.wanted, ' ')
                union all
                select lower(known.spelling) from known
                where known.voice = 2 and not contains(known.spelling, ' ')
            )
        union all
        select * from game_sides
        where contains(spelling, ' ')
    ),

    searched as (
        select * from with_handles('known', 'handle_sides')
        where getvariable('pool') is null or pool = getvariable('pool')::varchar
    ),

    -- A person is also found by the names that a roster or FIDE's list gives them.
    spellings as (
        select
            player,
            unnest(ways_to_type(spelling)) as spelling
        from (
            select
                player,
                spelling
            from searched
            union
            select
                player,
                spelling
            from known
            where voice > 0 and player in (select searched.player from searched)
        )
    ),

    typed_words as (
        select
            typed,
            unnest(name_words(wanted)) as word
        from asked
    ),

    stored_words as (
        select
            player,
            unnest(name_words(spelling)) as word
        from spellings
    ),

    -- Those who have a typed id or one of the typed words.
    near as (
        select distinct
            typed,
            player
        from typed_words
        inner join stored_words using (word)
        union
        select
            asked.typed,
            spellings.player
        from asked
        inner join spellings on spellings.player = try_cast(asked.wanted as integer)
    ),

    near_sides as (
        select * from searched
        semi join near using (player)
    ),

    near_known as (
        select * from known
        semi join near using (player)
    ),

    people as (
        select * from people_among('near_sides', 'near_known')
    ),

    worded as (
        select
            *,
            name_words(wanted) as wanted_words,
            name_words(spelling) as words,
            list_has_any(name_words(split_part(spelling, ',', 1)), wanted_words) as has_surname
        from near
        inner join asked using (typed)
        inner join spellings using (player)
        inner join people using (player)
    ),

    matches as (
        select
            typed,
            player,
            min(case
                when fide_id = try_cast(wanted as integer) then 0
                when is_whole_name(spelling)
                    then case when plain_letters(spelling) = plain_letters(wanted) then 3 end
                when not list_has_any(words, wanted_words) then null
                when claim_of(spelling) = claim_of(wanted) then 1
                when list_sort(words) = list_sort(wanted_words) then 2
                -- A surname counts before a given name.
                when abbreviates(wanted_words, words) then case when has_surname then 3 else 4 end
                when words = name_words(name) and abbreviates(words, wanted_words) then 5
            end) as closeness
        from worded
        group by typed, player
        qualify closeness = min(closeness) over (partition by typed)
    )

    select
        matches.typed,
        people.name as player,
        people.fide_id,
        people.spellings,
        people.games,
        people.platform,
        people.player as player_key,
        people.spelling_keys,
        people.rating
    from matches
    inner join people on matches.player = people.player
    order by matches.typed asc, people.games desc, people.name asc, player_key asc;

-- The same for one typed name.
create or replace macro find_players(typed_name) as table
    select * exclude (typed) from find_people([typed_name::varchar]);
