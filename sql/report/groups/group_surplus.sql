-- One row per pool and group: how many points above their ratings its members play against other groups.
-- `kind` is federation or age. With the members standing as White, that surplus is the fit's advantage for
-- White. Each group has a gap factor of its own, so a low-rated group gains nothing from the fact that
-- underdogs as a rule beat Elo's expectation.
create or replace macro group_surplus(kind) as table
    with sides_of_groups as (
        select * from group_games(kind)
    ),

    sizes as (
        select
            pool,
            slice,
            count(distinct white_player) as members
        from sides_of_groups
        group by pool, slice
    ),

    -- The error rests on the spread between members, so a few of them call for Student's t.
    fits as (
        select
            pool,
            slice,
            members,
            games,
            case when members >= 5 and games >= 50 then white_advantage end as surplus,
            case when surplus is not null then white_advantage_se * sqrt(members / (members - 1)) end
                as surplus_se,
            greatest(members - 1, 1) as freedom
        from fit_by('sides_of_groups')
        inner join sizes using (pool, slice)
    )

    select
        pool,
        slice as group_name,
        members as players,
        games,
        surplus,
        surplus - t_95(freedom) * surplus_se as surplus_low,
        surplus + t_95(freedom) * surplus_se as surplus_high,
        -- Bonferroni's guard: one pool in twenty has a group that stands out by chance alone.
        2 * t_tail(abs(surplus) / surplus_se, freedom) * count(surplus) over (partition by pool) < 0.05
            as stands_out
    from fits
    order by pool asc, surplus desc nulls last, games desc, group_name asc;
