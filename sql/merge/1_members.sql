-- Twins are records that say the same. Identical rows without moves in one lot are different games, so the
-- second of one lot is the twin of the second of another.
create or replace temp table members as
with described as (
    select
        handle,
        table_key,
        hash(source, reading) as lot,
        hash(content_of(lifted_records), case when is_bare(lifted_records) then holder_of(source) end)
            as content,
        case
            when game_key < 0 and coalesce(site_key, table_key) is null and coalesce(plies, 0) = 0 then handle
        end as row_of_its_own
    from lifted_records
)

select
    handle,
    lot,
    content,
    hash(content, dense_rank() over (partition by lot, content order by table_key, row_of_its_own)) as twins
from described;

-- One record for each set of twins in each lot.
create or replace temp table units as
select
    min(handle) as handle,
    twins,
    lot
from members
group by twins, lot;

-- The units that share a key. Each looks for a partner in every lot that does not already hold its twin.
create or replace temp table pairs as
with unit_keys as materialized (
    select * from keys_of('lifted_records', 'lifted')
    inner join units using (handle, lot)
),

lots as (
    select distinct
        key,
        lot
    from unit_keys
    where key in (
            select shared.key from unit_keys as shared
            group by shared.key
            having min(shared.twins) != max(shared.twins)
        )
),

seekers as materialized (
    select
        unit_keys.*,
        lots.lot as other_lot
    from unit_keys
    inner join lots on unit_keys.key = lots.key
    left join units on unit_keys.twins = units.twins and lots.lot = units.lot
    where case when lots.lot = unit_keys.lot then unit_keys.within_lot else units.twins is null end
)

select distinct
    one.rule,
    one.handle,
    other.handle as partner
from seekers as one
inner join seekers as other on one.key = other.key and one.other_lot = other.lot and one.lot = other.other_lot
where one.twins < other.twins;

create or replace temp table matches (twins ubigint, partner ubigint);
