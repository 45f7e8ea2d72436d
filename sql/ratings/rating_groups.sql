-- The linter cannot parse `using key`. -- noqa: disable=PRS,LT02
-- Two people are in one group if a chain of games leads from one to the other.
-- Everyone starts with a label of their own, and the lowest label spreads until no one's changes.
create or replace view rating_groups as
with recursive meetings as (
    select
        pool,
        unnest([white_player, black_player]) as player,
        unnest([hash(pool, black_player), hash(pool, white_player)]) as opponent
    from games_to_rate
),

circles as (
    select
        pool,
        player,
        hash(pool, player) as entrant,
        list(opponent) as opponents
    from meetings
    group by pool, player
),

labels using key (entrant) as (
    select
        entrant,
        entrant as label
    from circles
    union
    select
        offers.entrant,
        offers.label
    from (
        select
            entrant,
            min(label) as label
        from (
            select
                unnest(circles.opponents) as entrant,
                labels.label
            from labels
            inner join circles on labels.entrant = circles.entrant
        )
        group by entrant
    ) as offers
    inner join recurring.labels as held on offers.entrant = held.entrant
    where offers.label < held.label
),

members as (
    select
        circles.pool,
        circles.player,
        count(*) over (partition by labels.label) as group_size,
        min(circles.player) over (partition by labels.label) as first_member
    from circles
    inner join labels on circles.entrant = labels.entrant
)

select
    pool,
    player,
    dense_rank() over (partition by pool order by group_size desc, first_member asc) as group_number,
    group_size
from members;
comment on view rating_groups is
'One row per pool and person: the group of all whom games link them with. Group 1 is the largest.';
