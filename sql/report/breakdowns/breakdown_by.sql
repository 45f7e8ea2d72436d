-- One row per game that counts, with the named column of sliced_games as its slice.
create or replace macro games_by(slice_column) as table
    select
        *,
        columns([slice_column]) as slice
    from sliced_games;

-- The Elo fit of each slice that these counts hold.
create or replace macro breakdown_from(slice_column, its_counts) as table
    with games_to_fit as (select * from games_by(slice_column)),

    games_to_cluster as (select * from with_players('games_to_fit')),

    known_slices as (
        select * from query_table(its_counts)
        where slice is not null
    )

    select * from fit_with_errors('games_to_cluster', 'known_slices', 'games_to_fit');

-- The Elo fit for each pool and value of a named column of sliced_games.
create or replace macro breakdown_by(slice_column) as table
    with games_to_count as (select * from games_by(slice_column)),

    slice_counts as (select * from count_by_gap('games_to_count'))

    select * from breakdown_from(slice_column, 'slice_counts');
