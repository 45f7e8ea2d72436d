-- The pass by player is the main cost of a fit, so a pool of one speed takes its row from elo_fit.
create or replace view elo_fit_by_speed as  -- cached
with counts_by_speed as (select * from counts_by('speed')),

only_speeds as (
    select
        pool,
        any_value(slice) as speed
    from counts_by_speed
    group by pool
    having count(distinct slice) = 1 and count(slice) = count(*)
),

mixed_counts as (select * from counts_by_speed anti join only_speeds using (pool)),

fits as (
    select * from only_speeds
    inner join elo_fit using (pool)
    union all
    select * from breakdown_from('speed', 'mixed_counts')
)

select * from fits
order by pool, speed_order(speed), speed;
comment on view elo_fit_by_speed is 'One row per pool and speed, classical first: the Elo fit.';
