create or replace view name_links as
with fits as materialized (
    select * from name_fits
),

yearly_ratings as materialized (
    select
        spelling_key('', spelling, fide_id) as spelling_key,
        year,
        avg(rating) as rating
    from game_sides
    where
        handle_site = ''
        and spelling in (select unnest([fits.brief_spelling, fits.fuller_spelling]) from fits)
    group by all
),

-- Two names that met in a game are two people.
opponents as (
    select distinct unnest([[games.white, games.black], [games.black, games.white]]) as pair
    from games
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
            'years': coalesce(abs(brief.year - fuller.year), 0), 'gap': abs(brief.rating - fuller.rating)
        }) filter (where brief.rating + fuller.rating is not null) as nearest,
        -- For how long one name was still unrated after the other had a rating.
        greatest(
            max(brief.year - fuller.year) filter (where brief.rating is null and fuller.rating is not null),
            max(fuller.year - brief.year) filter (where fuller.rating is null and brief.rating is not null)
        ) as years_unrated
    from fits
    inner join yearly_ratings as brief on fits.brief_key = brief.spelling_key
    inner join yearly_ratings as fuller on fits.fuller_key = fuller.spelling_key
    anti join opponents on [fits.brief_spelling, fits.fuller_spelling] = opponents.pair
    group by all
)

select distinct
    brief_key,
    fuller_key,
    is_same_name
from comparisons
where
    case
        when nearest is not null then nearest.gap <= least(200 + 50 * nearest.years, 400)
        when is_same_name then true
        when is_cut_off then false
        when brief_key > 0 then years_unrated < 0
        else coalesce(years_unrated <= 0, true)
    end;
comment on view name_links is
'Internal. One row per two spellings that fit each other, and whose ratings and games allow one person.';
