-- One row per person among the rows of known_names. A roster counts first, then FIDE, then the games.
create or replace macro details_of(known) as table
    with spellings as (
        select
            player,
            spelling,
            sum(games) as games
        from query_table(known)
        where games > 0
        group by player, spelling
    ),

    readings as (
        select
            player,
            spelling,
            unnest(readings_of(spelling)) as reading
        from (select * from spellings qualify count(*) over (partition by player) > 1)
    ),

    -- "Dunn,J" is short beside "Dunn, John". That is full even beside "Dunn, John Adam".
    shortened as (
        select distinct
            brief.player,
            brief.spelling
        from readings as brief
        inner join readings as fuller on brief.player = fuller.player
        where
            length(given_letters(brief.reading.given)) < length(given_letters(fuller.reading.given))
            and given_fits(brief.reading.given, fuller.reading.given)
            and (
                length(brief.reading.given) = 1
                or brief.reading.given != split_part(fuller.reading.given, ' ', 1)
            )
    ),

    commonest as (
        select
            spellings.player,
            arg_max(
                spellings.spelling,
                (shortened.player is null, spellings.games, strlen(spellings.spelling), spellings.spelling)
            ) as name
        from spellings
        left join shortened on spellings.player = shortened.player and spellings.spelling = shortened.spelling
        group by spellings.player
    ),

    told as (
        select
            player,
            arg_max(name, voice) as name,
            arg_max(federation, (voice, coalesce(year, 0), federation)) as federation,
            arg_max(born, (voice, games, born)) as born,
            max(start_rating) as start_rating,
            max(rating) as rating
        from query_table(known)
        group by player
    )

    select told.* replace (shown_name(coalesce(told.name, commonest.name)) as name)
    from told
    left join commonest on told.player = commonest.player;
