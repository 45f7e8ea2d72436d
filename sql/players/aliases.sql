-- Each spelling follows its links to ever fuller ones. It joins the one at the end, if there is only one.
-- A FIDE id is always an end, so two ids are never joined.
create or replace view aliases as
with recursive links as materialized (
    select * from name_links
),

-- A name that is also written another way goes wherever that spelling goes.
upward_steps as materialized (
    select
        brief_key as from_key,
        fuller_key as to_key
    from links
    where brief_key < 0
    qualify rank() over (partition by brief_key order by is_same_name and fuller_key < 0 desc) = 1
),

-- A full name without an id joins a short one with an id, if each fits only the other.
steps as materialized (
    select * from upward_steps
    union all
    select
        fuller_key as from_key,
        brief_key as to_key
    from links
    where brief_key > 0 and fuller_key not in (select upward_steps.from_key from upward_steps)
    qualify count(*) over (partition by brief_key) = 1 and count(*) over (partition by fuller_key) = 1
),

paths as (
    select * from steps
    union
    select
        paths.from_key,
        steps.to_key
    from paths
    inner join steps on paths.to_key = steps.from_key
)

select
    paths.from_key as spelling_key,
    min(paths.to_key) as player
from paths
anti join steps on paths.to_key = steps.from_key
group by paths.from_key
having min(paths.to_key) = max(paths.to_key);
comment on view aliases is 'Internal. One row per spelling that belongs to the person of another spelling.';
