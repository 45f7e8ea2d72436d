-- Weights are fitted to about this many of the latest games. More would cost time and gain nothing.
create or replace macro training_size() as 40000;

-- One row per pool of the cuts (pool, cut_day): the days before the cut whose games give the weights.
-- A cut with no day comes after the last game. Where a few days hold too many games, a share is taken.
create or replace macro spans_before(cuts, played) as table
    with days as (
        select
            pool,
            day,
            known_on,
            count(*) as games
        from query_table(played)
        group by pool, day, known_on
    ),

    cut_days as (
        select
            days.pool,
            days.day,
            days.games,
            max(days.day) over (partition by days.pool) as last_day,
            coalesce(asked.cut_day, last_day + 1) as cut_day,
            least(days.known_on, last_day) < coalesce(asked.cut_day, last_day + 1) as is_known
        from days
        inner join query_table(cuts) as asked on days.pool = asked.pool
    ),

    counted_back as (
        select
            *,
            sum(case when is_known then games else 0 end) over latest as games_since
        from cut_days
        where day < cut_day and (day > 0 or last_day = 0)
        window latest as (partition by pool order by day desc)
    )

    select
        pool,
        cut_day,
        last_day,
        coalesce(max(day) filter (where games_since >= training_size()), min(day)) as from_day,
        least(1, 1.25 * training_size() / min(games_since) filter (where games_since >= training_size()))
            as share
    from counted_back
    group by pool, cut_day, last_day;
