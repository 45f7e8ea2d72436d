-- One row per two owners whose spellings fit each other, and whose ratings and games allow one person.
create or replace macro name_links(some_names) as table
    with fits as (
        select * from name_fits(some_names)
    ),

    compared as (
        select distinct
            owner,
            spelling,
            fide_id
        from query_table(some_names)
        where games > 0 and owner in (select unnest([fits.brief_key, fits.fuller_key]) from fits)
    ),

    yearly_ratings as (
        select
            compared.owner,
            sides.year,
            avg(sides.rating) as rating
        from game_sides as sides
        inner join compared
            on sides.spelling = compared.spelling and sides.fide_id is not distinct from compared.fide_id
        where sides.handle_site = ''
        group by compared.owner, sides.spelling, sides.year
    ),

    -- Two names that met in a game are two people.
    opponents as (
        select distinct unnest([[games.white, games.black], [games.black, games.white]]) as pair
        from settled_games as games
        semi join (
            select
                unnest([brief_spelling, fuller_spelling]) as white,
                unnest([fuller_spelling, brief_spelling]) as black
            from fits
        ) as pairs on games.white = pairs.white and games.black = pairs.black
        where games.white != games.black
    ),

    comparisons as (
        select
            fits.*,
            -- The two ratings in the years that lie nearest each other.
            min({
                'years': coalesce(abs(brief.year - fuller.year), 0),
                'gap': abs(brief.rating - fuller.rating),
                'higher': greatest(brief.rating, fuller.rating)
            }) filter (where brief.rating + fuller.rating is not null) as nearest,
            -- For how long one name was still unrated after the other had a rating.
            greatest(
                max(case when brief.rating is null and fuller.rating > 0 then brief.year - fuller.year end),
                max(case when fuller.rating is null and brief.rating > 0 then fuller.year - brief.year end)
            ) as years_unrated
        from fits
        left join yearly_ratings as brief on fits.brief_key = brief.owner
        left join yearly_ratings as fuller on fits.fuller_key = fuller.owner
        anti join opponents on [fits.brief_spelling, fits.fuller_spelling] = opponents.pair
        group by all
    )

    select
        brief_key,
        brief_firmness,
        fuller_key,
        fuller_firmness,
        bool_or(is_same_name) as is_same_name
    from comparisons
    where
        case
            when has_same_letters and is_listed then true
            -- Below master level, one player's national and FIDE ratings can lie any distance apart.
            when has_same_letters and is_written_out and nearest.higher < 2200 then true
            when nearest is not null then nearest.gap <= least(200 + 50 * nearest.years, 400)
            when is_same_name then true
            when is_cut_off then false
            when brief_key > 0 then coalesce(years_unrated < 0, is_listed)
            else coalesce(years_unrated <= 0, true)
        end
    group by all;
