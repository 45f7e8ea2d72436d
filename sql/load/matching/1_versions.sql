-- These steps take the table `compared`, which has rows of `comparable`, each with a `member` to name it and
-- a `place` in its origin. They leave `matched`, which gives the members of one game one number.

-- Records that say exactly the same are one *version* of a game. But identical rows without moves in one
-- origin are different games, so the second in one origin is the same version as the second in another.
create or replace temp table versions as
select
    member,
    origin,
    hash(origin, lower(white), lower(black), played_on) as meeting,
    hash(meeting, round) as meeting_in_round,
    hash(content, bare_table, dense_rank() over (
        partition by origin, content, bare_table
        order by table_key, if(not has_line and coalesce(site_key, table_key) is null, (place, member), null)
    )) as version
from compared;

-- From here on, one record stands for each version in each origin.
create or replace temp table details as
with firsts as (
    select
        min(member) as member,
        version,
        count(*) over (partition by min(meeting)) = 1 as once_a_day,
        count(*) over (partition by min(meeting_in_round)) = 1 as once_a_round
    from versions
    group by version, origin
)

select * from compared
inner join firsts using (member);

create or replace temp table contested_keys as
select
    found.* exclude (year, day),
    details.version
from keys_of('details') as found
inner join details using (member)
qualify min(version) over (partition by key) != max(version) over (partition by key);

create or replace temp table links (part integer, one ubigint, other ubigint);
