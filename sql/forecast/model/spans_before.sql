-- Weights are fitted to about this many of the latest games. More would cost time and gain nothing.
create or replace macro training_size() as 60000;

-- Period 0 is all days before the cut. The days from the cut on make this many further periods, equally long.
create or replace macro period_of(day, span, periods) as
case
    when day < span.cut_day then 0
    else 1 + (day - span.cut_day) * periods // (span.last_day + 1 - span.cut_day)
end;

-- One row per pool of the cuts (pool, cut_day): the days whose games give the weights, and the share of
-- the games that is needed before the cut and after it. A cut with no day comes after the last game.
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
        where day > 0 or last_day = 0
        window latest as (partition by pool order by day desc)
    )

    select
        pool,
        max(cut_day) as cut_day,
        max(last_day) as last_day,
        max(present) as present,
        coalesce(max(day) filter (where games_since >= training_size()), min(day)) as from_day,
        least(1, 1.25 * training_size() / min(games_since) filter (where games_since >= training_size()))
            as share,
        least(1, 2 * training_size() / sum(games) filter (where day >= counted_back.cut_day)) as later_share
    from counted_back
    inner join present_of('days') using (pool)
    -- By the pool alone, so that the planner knows how few rows there are.
    group by pool;
