-- The guesses. An owner steps to the one whom its spelling can mean, and a person is a group of such steps.
create or replace view known_names as  -- cached
with owned as (
    select * from owned_names
),

links as (
    select * from name_links('owned')
),

-- A bare name goes to fuller ones. If it is also written another way, it goes wherever that spelling goes.
upward_steps as (
    select
        brief_key as one,
        fuller_key as other
    from links
    where brief_firmness = 0
    qualify rank() over (partition by brief_key order by is_same_name and fuller_firmness < 2 desc) = 1
),

-- Where the short name has an id or a roster's row, the less firmly known steps to the other.
firm_links as (
    select
        is_same_name,
        case when brief_firmness < fuller_firmness then brief_key else fuller_key end as one,
        case when brief_firmness < fuller_firmness then fuller_key else brief_key end as other
    from links
    where brief_firmness > 0 and one not in (select upward_steps.one from upward_steps)
    qualify
        is_same_name = bool_or(is_same_name) over (partition by one)
        and is_same_name = bool_or(is_same_name) over (partition by other)
),

-- Such a step is taken only if each of the two fits only the other.
all_steps as (
    select * from upward_steps
    union all
    select
        one,
        other
    from firm_links
    qualify count(*) over (partition by one) = 1 and count(*) over (partition by other) = 1
),

-- "Dunn,J" fits John and John Adam. As John steps to John Adam, those are no two choices.
detours as (
    select
        first_step.one,
        first_step.other
    from all_steps as first_step
    inner join all_steps as onward on first_step.other = onward.one
    inner join all_steps as direct on first_step.one = direct.one and onward.other = direct.other
),

steps as (
    select
        0 as part,
        one,
        other
    from all_steps
    anti join detours using (one, other)
    qualify count(*) over (partition by one) = 1
),

-- No one has two steps, so a group has one end. An id is always an end, so two ids are never joined.
joined as (
    select
        grouped.member as owner,
        max(case when steps.one is null then grouped.member end) over (partition by grouped.group_key)
            as player
    from connected_groups('steps') as grouped
    left join steps on grouped.member = steps.one
)

select
    owned.* exclude (owner, is_listed),
    coalesce(joined.player, owned.owner) as player
from owned
left join joined on owned.owner = joined.owner;
comment on view known_names is 'Internal. One row per row of owned_names, with the key of its person.';
