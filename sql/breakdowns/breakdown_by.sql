-- As fit_by, for counted_games with a column "slice". The pass by player is the main cost of a fit. So where
-- a command has already run elo_fit, a slice that holds all the games of its pool takes its row from there.
create or replace macro breakdown_by(counted_slices) as table
    with slice_counts as materialized (
        select * from count_by_gap(counted_slices)
    ),

    known_fits as materialized (
        select
            elo_fit.pool,
            slice_counts.slice,
            elo_fit.* exclude (pool)
        from elo_fit
        inner join slice_counts on elo_fit.pool = slice_counts.pool
        where getvariable('elo_fit_is_shared')::boolean
        group by all
        having sum(slice_counts.games) = any_value(elo_fit.games)
    ),

    other_counts as materialized (
        select slice_counts.* from slice_counts
        anti join known_fits on slice_counts.pool = known_fits.pool
    ),

    keyed_slices as not materialized (
        select * from with_players(counted_slices)
    )

    select * from known_fits
    union all
    select * from fit_with_errors('keyed_slices', 'other_counts');
