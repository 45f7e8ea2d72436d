-- The Elo fit for each pool and slice of a named relation: rated_games with a column "slice".
create or replace macro fit_by(games_in_slices) as table
    with slice_counts as (
        select * from count_by_gap(games_in_slices)
    ),

    -- A relation that lacks this column has no rebuilt ratings.
    slice_changes as (
        select * from query_table(games_in_slices)
        union all by name
        select null::integer as white_change
        where false
    )

    select * from fit_with_errors(games_in_slices, 'slice_counts', 'slice_changes')
    order by pool, slice;
