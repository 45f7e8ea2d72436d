-- The Elo fit for each pool and slice of a named relation: rated_games with a column "slice".
create or replace macro fit_by(games_in_slices) as table
    with slice_counts as materialized (
        select * from count_by_gap(games_in_slices)
    )

    select * from fit_with_errors(games_in_slices, 'slice_counts')
    order by pool, slice;
