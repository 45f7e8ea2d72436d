create or replace view calibration as
with banded as (
    select
        *,
        case when rating_diff < 400 then 50 else 100 end as width,
        least(rating_diff // width * width, 600) as band
    from win_shares
),

bands as (
    select
        pool,
        greatest(band, 1) as gap_from,
        case when band < 600 then band + width - 1 end as gap_to,
        weighted_avg(rating_diff, games) as mean_gap,
        weighted_avg(expected_score, games) as expected_score,
        sum(games)::bigint as games,
        sum(wins)::bigint as wins,
        sum(draws)::bigint as draws,
        sum(losses)::bigint as losses
    from banded
    group by pool, band, width
)

select
    *,
    mean_score(wins, draws, games) as score,
    score_bound(wins, draws, games, -1) as low,
    score_bound(wins, draws, games, 1) as high,
    score - expected_score as difference
from bands
order by pool, gap_from;
comment on view calibration is
'One row per pool and band of the gap: the higher-rated player''s score beside Elo''s expectation.';
