with counts as (
    select
        pool,
        source,
        sum(games)::bigint as games
    from daily_counts
    where left_out is null
    group by pool, source
)

select
    *,
    source_credit(source) as credit
from counts
order by games desc, source asc;
