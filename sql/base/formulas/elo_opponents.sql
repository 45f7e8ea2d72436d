-- One row per row of the table opponents (rating, opponent).
select
    opponent,
    rating - opponent as gap,
    elo_q(rating) as q,
    elo_q(opponent) as opponent_q,
    elo_odds(rating, opponent) as odds,
    expected_score(rating, opponent) as expected_score,
    fide_expected_score(rating, opponent)::double as fide_expected_score
from opponents;
