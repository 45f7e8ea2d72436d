-- One row per pool: the rating points for White's move with which Elo expects White's score in the earlier
-- games. Two draws between equals are added, so that it stays finite.
create or replace macro white_advantages() as table
    with earlier as (
        select
            pool as group_key,
            -rating_diff as opponent_rating,
            games,
            wins + draws / 2 as points
        from gap_counts
        where not is_later
        union all
        select distinct
            pool,
            0,
            2,
            1
        from gap_counts
        where not is_later
    )

    select
        group_key as pool,
        rating as advantage
    from rating_for_score('earlier');
