-- Ratings from after a game are rebuilt as if the opponent's had moved as far as the owner's, which no file
-- shows. This is the gap if it had moved `less` or `more`: no further than a settled rating does, or twice as
-- far as the owner's. The gap, the score and the change are of one side, and it may be either.
create or replace macro doubted_gap(gap, score, change, opponent_moved) as
gap + case
    when change is null or opponent_moved is null then 0
    when opponent_moved = 'more' then -change
    else sign(change) * greatest(0, abs(change) - round(settled_k() * abs(score - expected_score(gap, 0))))
end::integer;

-- The least and the most that the gap factor could then be, in each slice of a pool with such games.
create or replace macro doubted_fits(doubted_games) as table
    with readings as (
        select
            pool,
            white_score,
            { 'slice': slice, 'opponent_moved': opponent_moved } as slice,
            doubted_gap(rating_diff, white_score, white_change, opponent_moved) as rating_diff
        from query_table(doubted_games)
        cross join (select unnest(['less', 'more']) as opponent_moved)
        where pool in (
                select games.pool from settled_games as games
                where games.white_change is not null
            )
    ),

    reading_counts as (
        select * from count_by_gap('readings')
    )

    select
        pool,
        slice['slice'] as slice,
        min(gap_factor) as least_factor,
        max(gap_factor) as most_factor
    from newton_fit('reading_counts')
    group by all;
