-- A slip joins the busiest name that it is near, and a slip of a slip goes wherever that does.
create or replace view roster_draft as
with known as (
    select * from known_names
),

sides as (
    select * from checked_sides
),

slips as (
    select
        0 as part,
        player as one,
        arg_max(usual_player, (usual_games, usual_spelling)) as other
    from likely_slips('sides')
    group by player
),

merged as (
    select
        grouped.member as player,
        arg_min(grouped.member, (slips.one is not null, grouped.member)) over (partition by grouped.group_key)
            as person
    from connected_groups('slips') as grouped
    left join slips on grouped.member = slips.one
),

-- A roster may give a spelling to one person only, so namesakes' go by their ids alone.
spellings as (
    select
        coalesce(merged.person, known.player) as person,
        claim_of(known.spelling) as claim,
        arg_max(shown_name(known.spelling), (known.voice, known.games, known.spelling)) as spelling,
        sum(known.games) as games,
        bool_or(merged.person != known.player) as is_slip
    from known
    left join merged on known.player = merged.player
    where known.spelling is not null and known.player is not null
        and (known.voice = 2 or known.pool = coalesce(getvariable('pool')::varchar, known.pool))
    group by coalesce(merged.person, known.player), claim
    qualify count(*) over (partition by claim) = 1
),

people as (
    select
        person as player,
        list(spelling order by games desc, spelling asc) as spellings,
        bool_or(is_slip) is true as has_slip
    from spellings
    group by person
),

named as (
    select
        people.*,
        details.* exclude (player, name),
        case
            when list_contains(people.spellings, details.name) then details.name else people.spellings[1]
        end as name
    from people
    left join details_of('known') as details on people.player = details.player
)

select
    name,
    list_filter(spellings, lambda spelling: spelling != name) as also,
    case when player > 0 then player end as fide_id,
    federation,
    born,
    start_rating,
    has_slip
from named
order by has_slip desc, name asc;
comment on view roster_draft is
'Internal. One row per person who goes by their own name, with their likely slips, for a roster.';
