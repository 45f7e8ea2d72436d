create or replace view rated_games as
select
    * exclude (
        left_out,
        set_aside,
        end_date_is_local,
        record,
        url,
        site_key,
        surname_first_key,
        surname_last_key,
        lichess_day,
        detail
    ),
    white_elo - black_elo as rating_diff,
    expected_score(white_elo, black_elo) as expected_score
from selected_games
where left_out is null;
comment on view rated_games is
'One row per game that counts, with ratings from before it. Gap and expectation are White''s.';
