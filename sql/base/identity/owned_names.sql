-- What is known without a guess. A name's owner is the roster's row that claims it, its FIDE id, or itself.
create or replace view owned_names as
with listed as (
    select * from roster_spellings
),

-- Only organisers' files give these, and a search for them is quicker than a count of everyone's.
particulars as (
    select
        spelling_key('', spelling, fide_id) as spelling_key,
        max(year) as year,
        arg_max(federation, (coalesce(year, 0), federation)) as federation,
        max(born) as born
    from game_sides
    where (federation is not null or born is not null) and handle_site = ''
    group by all
),

stored as (
    select
        stored_names.*,
        particulars.* exclude (spelling_key)
    from stored_names
    left join particulars on stored_names.spelling_key = particulars.spelling_key
),

claims as (
    select distinct
        stored.spelling_key,
        case when stored.fide_id > 0 then stored.fide_id end as fide_id,
        listed.owner
    from stored
    inner join listed on claim_of(stored.spelling) = listed.claim
),

-- Games can give one FIDE id to two of a roster's people by mistake.
shared_ids as (
    select fide_id
    from (
        select * from claims
        union all by name
        select * from listed
    )
    group by fide_id
    having min(owner) != max(owner)
),

-- Otherwise a side with an id goes by that, since the same spelling may be a namesake's.
granted as (
    select * from claims
    where fide_id is null or (owner < 0 and fide_id in (select shared_ids.fide_id from shared_ids))
),

-- voice says whose word counts for more: the games (0), FIDE's list (1), or a roster (2).
told as (
    select
        stored.*,
        coalesce(granted.owner, case when stored.fide_id > 0 then stored.fide_id end, stored.spelling_key)
            as owner,
        0 as voice
    from stored
    left join granted on stored.spelling_key = granted.spelling_key
    union all by name
    select
        arg_max(name, added_at) as spelling,
        arg_max(name, added_at) as name,
        fide_id::bigint as owner,
        0::bigint as games,
        arg_max(federation, added_at) as federation,
        arg_max(born, added_at) as born,
        1 as voice
    from fide_people
    where
        fide_id in (
            select stored.fide_id from stored
            union all
            select listed.fide_id from listed
        )
    group by fide_id
    union all by name
    -- A roster's spelling may be a user name too.
    select
        listed.spelling,
        listed.name,
        spelling_key(platforms.platform, listed.spelling, null) as spelling_key,
        listed.owner,
        0::bigint as games,
        listed.federation,
        listed.born,
        listed.start_rating,
        2 as voice
    from listed
    inner join platforms on platforms.has_handles
)

select
    *,
    owner in (select listed.owner from listed) as is_listed
from told;
comment on view owned_names is
'Internal. One row per row of stored_names, and per name that a roster or FIDE''s list gives.';
