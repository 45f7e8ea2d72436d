-- Twins are records that say the same. Identical rows without moves in one lot are different games, so the
-- second of one lot is the twin of the second of another.
create or replace temp table members as
with described as (
    select
        *,
        hash(source, reading) as lot,
        hash(content_of(lifted_records), case when is_bare(lifted_records) then holder_of(source) end)
            as content,
        case
            when game_key < 0 and site_key is null and table_key is null and coalesce(plies, 0) = 0 then handle
        end as row_of_its_own
    from lifted_records
)

select
    handle,
    lot,
    content,
    dense_rank() over (partition by lot, content order by table_key, row_of_its_own) as occurrence,
    hash(content, occurrence) as twins
from described;

-- One row per pair of twins that are one game.
create or replace temp table matches as
with units as materialized (
    select
        min(handle) as handle,
        twins,
        lot
    from members
    group by twins, lot
),

unit_keys as materialized (
    select distinct * from keys_of('lifted_records')
    inner join members using (handle, lot)
    where handle in (select units.handle from units)
),

-- A record looks for a partner in each lot under its key that does not already hold its twin.
seekers as materialized (
    select
        unit_keys.*,
        lots.lot as other_lot
    from unit_keys
    inner join (select distinct key, lot from unit_keys) as lots on unit_keys.key = lots.key
    left join units on unit_keys.twins = units.twins and lots.lot = units.lot
    where case when lots.lot = unit_keys.lot then unit_keys.within_lot else units.twins is null end
),

pairs as materialized (
    select distinct
        one.rule,
        one.handle,
        other.handle as partner
    from seekers as one
    inner join seekers as other
        on one.key = other.key and one.other_lot = other.lot and one.lot = other.other_lot
    where one.twins < other.twins
),

details as materialized (
    select
        lifted_records.*,
        members.twins,
        members.lot,
        {'name': white, 'fide_id': white_fide_id, 'rating': white_elo} as white_side,
        {'name': black, 'fide_id': black_fide_id, 'rating': black_elo} as black_side,
        count(*) over (partition by lot, lower(white), lower(black), played_on) = 1 as once_a_day,
        count(*) over (partition by lot, lower(white), lower(black), played_on, round) = 1 as once_a_round
    from lifted_records
    inner join members using (handle)
    where exists (select 1 from pairs) and handle in (select units.handle from units)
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
