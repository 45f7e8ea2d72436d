create or replace view elo_fit as  -- cached
with whole_pools as (
    select
        *,
        0 as slice
    from rated_games
),

whole_changes as (
    select
        *,
        0 as slice
    from counted_games
),

whole_counts as (
    select * from pool_counts
)

select * exclude (slice) from fit_with_errors('whole_pools', 'whole_counts', 'whole_changes')
order by games desc, pool asc;
comment on view elo_fit is
'One row per pool: E = 1 / (1 + 10^(-gap_factor (gap + white_advantage) / 400)), with 95% intervals.';
