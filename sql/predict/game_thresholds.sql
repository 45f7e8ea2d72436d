-- The z with P(Z > z) equal to this chance, by halving. The linter cannot parse a lambda of two arguments.
create or replace macro normal_quantile(chance) as
list_reduce(  -- noqa: PRS
    list_transform(range(40), lambda halving: case when halving > 0 then 16 / 2 ** halving else 0 end),
    lambda guess, stride: guess + stride * sign(normal_tail(guess) - chance)
);

-- In a match or a tournament, an error in a player's strength carries over from game to game. So a game is
-- decided by White's error, less Black's, plus luck that is standard normal: White wins above one threshold
-- and loses below another. One unit is 250 rating points. Over all errors, a game keeps its forecast chances.
create or replace macro game_thresholds(pairings) as table
    with spreads as (
        select
            *,
            white_doubt / 250 as white_error,
            black_doubt / 250 as black_error,
            sqrt(1 + white_error ** 2 + black_error ** 2) as spread
        from query_table(pairings)
    )

    select
        pool,
        white_place,
        black_place,
        white_error,
        black_error,
        expected_score,
        spread * normal_quantile(win) as wins_above,
        -spread * normal_quantile(loss) as loses_below
    from spreads;
