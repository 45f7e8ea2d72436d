-- Bare rows, such as two ratings and a result, can be equal in two tables by chance. They are the same games
-- only if one table holds every bare row of the other. A source's holder is the largest table that does.
create or replace temp table new_holders as
with every_record as (
    select
        source,
        reading,
        content_of(all_records) as content
    from all_records
    anti join outgoing on all_records.source = outgoing.source and is_outgoing(all_records, outgoing)
    where is_bare(all_records) and not is_kept
    union all
    select
        source,
        reading,
        content_of(arrivals)
    from arrivals
    where is_bare(arrivals)
),

contents as materialized (
    select
        source,
        content,
        count(*) as repeats
    from every_record
    inner join sources using (source, reading)
    where sources.finished
    group by source, content
),

sizes as (
    select
        source,
        sum(repeats) as size
    from contents
    group by source
),

shares as (
    select
        own.source,
        other.source as holder,
        sum(least(own.repeats, other.repeats)) as shared
    from contents as own
    inner join contents as other on own.content = other.content
    group by own.source, other.source
)

select
    shares.source,
    nullif(arg_max(shares.holder, (holders.size, shares.holder)), shares.source) as holder
from shares
inner join sizes as own on shares.source = own.source and shares.shared = own.size
inner join sizes as holders on shares.holder = holders.source
group by shares.source;

insert into waiting
select all_records.game_key from all_records
where is_bare(all_records) and all_records.source in (
        select source from new_holders
        inner join sources using (source)
        where new_holders.holder is distinct from sources.holder
    );

update sources set holder = new_holders.holder
from new_holders
where sources.source = new_holders.source;
