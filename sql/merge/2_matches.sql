-- Names are compared only where they must be, unless DuckDB hoists that out of its conditions.
set disabled_optimizers = 'common_subexpressions';

-- One row per set of twins and other set that is the same game.
insert into matches
with details as materialized (
    select
        *,
        side_of(white, white_fide_id, white_elo) as white_side,
        side_of(black, black_fide_id, black_elo) as black_side,
        count(*) over (partition by lot, lower(white), lower(black), played_on) = 1 as once_a_day,
        count(*) over (partition by lot, lower(white), lower(black), played_on, round) = 1 as once_a_round
    from lifted_records
    inner join units using (handle)
),

candidates as (
    select
        one.twins,
        one.lot,
        other.twins as partner,
        other.lot as other_lot,
        bool_or(pairs.rule = 'id') as has_same_id,
        max(case when one.lot != other.lot then likeness(pairs.rule, one, other) else 0 end) as likeness
    from pairs
    inner join details as one on pairs.handle = one.handle
    inner join details as other on pairs.partner = other.handle
    where is_one_game(pairs.rule, one, other)
    group by all
),

both_ways as (
    select
        unnest([twins, partner]) as twins,
        unnest([lot, other_lot]) as lot,
        unnest([candidates.partner, candidates.twins]) as partner,
        unnest([candidates.other_lot, candidates.lot]) as other_lot,
        row_number() over () as pair,
        has_same_id,
        likeness
    from candidates
),

-- A record takes one partner from each lot. Among equally good ones, the first takes the first, and so on.
likest as (
    select * from both_ways
    qualify likeness = max(likeness) over (partition by twins, lot, other_lot) or has_same_id
),

mutual as (
    select * from likest
    qualify count(*) over (partition by pair) = 2
),

ranked as (
    select
        *,
        row_number() over (partition by twins, lot, other_lot order by partner) as choice
    from mutual
)

select
    twins,
    partner
from ranked
qualify has_same_id or min(choice) over (partition by pair) = max(choice) over (partition by pair);

reset disabled_optimizers;
