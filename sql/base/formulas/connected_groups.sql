-- The linter cannot parse `using key`. -- noqa: disable=PRS,LT02
-- One row per member of a named relation of links (part, one, other), with the lowest member that a chain
-- of links leads to. Links run both ways. A part, such as a pool, shares no member with another.
create or replace macro connected_groups(some_links) as table
    with recursive ties as (
        select
            part,
            unnest([one, other]) as member,
            unnest([other, one]) as neighbour
        from query_table(some_links)
    ),

    -- Where one group holds nearly everyone, a link picked at random is in it. This walk meets each once.
    walked as (
        select
            part,
            arg_min(member, hash(member, neighbour)) as member
        from ties
        group by part
        union
        select
            walked.part,
            ties.neighbour
        from walked
        inner join ties on walked.member = ties.member
    ),

    circles as (
        select
            member,
            list(neighbour) as neighbours
        from ties
        anti join walked using (member)
        group by member
    ),

    -- Each of the others starts as their own group, and the lowest key spreads until no one's changes.
    spread using key (member) as (
        select
            member,
            member as group_key
        from circles
        union
        select
            offers.member,
            offers.group_key
        from (
            select
                member,
                min(group_key) as group_key
            from (
                select
                    unnest(circles.neighbours) as member,
                    spread.group_key
                from spread
                inner join circles on spread.member = circles.member
            )
            group by member
        ) as offers
        inner join recurring.spread as held on offers.member = held.member
        where offers.group_key < held.group_key
    )

    select
        member,
        min(member) over (partition by part) as group_key
    from walked
    union all
    select * from spread;
