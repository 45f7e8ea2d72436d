-- One row per spelling of a name: the person it stands for.
-- A short spelling belongs to the most played of the fullest spellings that it fits.
create or replace macro people_of(name_spellings) as table
    with briefs as (
        select
            *,
            unnest(case when contains(player, ',') then surname[1:1] else list_distinct(words) end)
                as shared_word
        from query_table(name_spellings)
    ),

    fullers as (
        select
            *,
            unnest(list_distinct(words)) as shared_word
        from query_table(name_spellings)
    ),

    fuller_spellings as materialized (
        select
            brief.player,
            brief.fide_id,
            brief.is_handle,
            fuller.player as fuller_player,
            fuller.fide_id as fuller_id,
            fuller.games as fuller_games,
            not abbreviates(fuller.words, brief.words) and brief.words != fuller.words as is_longer
        from briefs as brief
        inner join fullers as fuller
            on brief.is_handle = fuller.is_handle and brief.shared_word = fuller.shared_word
        where
            coalesce(brief.fide_id = fuller.fide_id, true)
            and (
                brief.words = fuller.words
                or (
                    abbreviates(brief.words, fuller.words)
                    and (not contains(brief.player, ',') or list_has_all(fuller.words, brief.surname))
                    and (not contains(fuller.player, ',') or list_has_all(brief.words, fuller.surname))
                )
            )
    )

    select
        fits.player,
        fits.fide_id,
        fits.is_handle,
        first(
            coalesce(
                fits.fide_id::varchar, fits.fuller_id::varchar, concat(fits.is_handle, fits.fuller_player)
            )
            order by
                fits.fuller_id is null
                and fits.fuller_player in (
                    select player from fuller_spellings
                    where is_longer
                ),
                fits.fuller_id is null,
                fits.fuller_games desc,
                fits.fuller_player asc
        ) as person
    from fuller_spellings as fits
    group by all;
