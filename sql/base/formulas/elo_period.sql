-- One row per score against the table opponents: the one given, or else every score near the expected one.
with totals as (
    select
        rating,
        count(*) as games,
        sum(expected_score(rating, opponent)) as expected_score,
        sum(fide_expected_score(rating, opponent)) as fide_expected,
        coalesce($k::integer, fide_k(rating, $games_played::integer, $age::integer, $peak::integer)) as k
    from opponents
    group by rating
),

scores as (
    select
        *,
        fide_period_k(k, games) as fide_k,
        unnest(range(2 * games + 1)) / 2 as score
    from totals
)

select
    games,
    k,
    fide_k,
    expected_score,
    fide_expected::double as fide_expected_score,
    score_to_gain(expected_score) as score_to_gain,
    score,
    rating_update(0, k, score, expected_score) as change,
    rating_update(rating, k, score, expected_score) as new_rating,
    fide_change(fide_k, score, fide_expected) as fide_change,
    fide_published(rating + fide_change(fide_k, score, fide_expected)) as fide_new_rating
from scores
where coalesce(score = $score::double, abs(score - expected_score) <= 2.5)
order by score;
