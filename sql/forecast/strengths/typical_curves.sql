-- The terms of a cubic in the level. A line would not do: activity climbs ever faster towards the top.
create or replace macro curve_terms(level) as [1, level, level * level, level * level * level]::double[];

-- How a typical opponent of this level is described, from their pool's row of typical_curves.
create or replace macro typical_player(typical, level) as
{
    'inputs': [list_inner_product(curve, curve_terms(level)) for curve in typical[:-4]],
    'habits': [list_inner_product(curve, curve_terms(level)) for curve in typical[-3:]],
    'federation': null::bigint,
    'federation_draws': 0::double
};

-- One row per pool and person of these training games, for up to 10,000 people: their share in what is
-- typical. That goes by their games, since busy players are met more often. But no one counts for more than
-- a hundredth of the games, so that the owner of an archive does not set their own standard.
create or replace macro typical_sample(training) as table
    select
        pool,
        player,
        least(count(*), sum(count(*)) over (partition by pool) / 100) as share
    from days_played(training)
    where player is not null
    group by pool, player
    qualify row_number() over (partition by pool order by hash(player), player) <= 10000;

-- One row per pool of these outlooks: for each input and habit, its least-squares curve over the level.
-- In one of their games each person was a newcomer, whose inputs are 0, and typical opponents include those.
create or replace macro typical_curves(outlooks) as table
    with sampled as (
        select
            pool,
            share,
            curve_terms(level) as terms,
            -- The terms come first, so that one product gives both sides of the equations.
            terms || [entry * (1 - 1 / games) for entry in own.inputs || own.habits] as entries
        from query_table(outlooks)
        where share is not null
    ),

    sums as (
        select
            pool,
            place,
            [
                sum(share * entry * terms[1]), sum(share * entry * terms[2]),
                sum(share * entry * terms[3]), sum(share * entry * terms[4])
            ] as products
        from (
            select
                *,
                unnest(entries) as entry,
                generate_subscripts(entries, 1) as place
            from sampled
        )
        group by pool, place
    ),

    lists as (
        select
            pool,
            list(products order by place) as products
        from sums
        group by pool
    )

    select
        pool,
        -- The 20 flattens a curve through very few games.
        [
            solve_system([
                [entry + 20 * (across = down and down > 1)::integer for entry, across in equation]
                || [sides[down]]
                for equation, down in products[:4]
            ])
            for sides in products[5:]
        ] as typical
    from lists;
