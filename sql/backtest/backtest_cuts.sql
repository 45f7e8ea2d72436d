-- A pool is tested on its rated games, as in the report, unless under a tenth of its games are rated.
-- Dates set the games in order, or numbered periods if more games have those.
create or replace view backtest_cuts as  -- cached
with named_counts as (
    select
        pool,
        game_day(played_on, year) as day,
        numbered_period,
        count(*) as games,
        count(*) filter (where white_score = 0.5) as draws
    from games_to_rate
    group by all
),

named_days as (
    select * from named_counts
    where day is not null
),

named_periods as (
    select * replace (numbered_period as day) from named_counts
    where numbered_period is not null
),

named_cuts as (
    select * from holdout_of('named_days')
    union all by name
    select * rename (later_from as later_period) from holdout_of('named_periods')
),

candidates as (
    select
        *,
        true as has_tags
    from gap_counts
    inner join holdout using (pool)
    union all by name
    select
        *,
        false as has_tags,
        coalesce(day >= later_from, numbered_period >= later_period) as is_later
    from named_counts
    inner join named_cuts using (pool)
)

select
    pool,
    has_tags,
    later_from,
    later_period,
    (sum(games) filter (where not is_later))::bigint as earlier_games,
    -- One draw and one decisive game are added, so that neither is ever held impossible.
    (sum(draws) filter (where not is_later) + 1) / (earlier_games + 2) as draw_share
from candidates
where is_later is not null
group by pool, has_tags, later_from, later_period
qualify row_number() over (
        partition by pool
        order by case when has_tags then 10 else 1 end * sum(games) desc, has_tags desc, later_from desc
    ) = 1;
comment on view backtest_cuts is
'Internal. One row per pool that can be backtested: where its held-out games begin, and whether tags count.';
