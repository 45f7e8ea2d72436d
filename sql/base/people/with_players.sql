-- The games of a named relation, with the key in `players` of each side.
create or replace macro with_players(some_games) as table
    with joined_spellings as (
        select * from aliases
    ),

    spelled_games as (
        select
            played.*,
            spelling_key(pool_sites.handle_site, played.white, played.white_fide_id) as white_key,
            spelling_key(pool_sites.handle_site, played.black, played.black_fide_id) as black_key
        from query_table(some_games) as played
        left join pool_sites on played.pool = pool_sites.pool
    )

    select
        spelled_games.* exclude (white_key, black_key),
        coalesce(white_alias.player, spelled_games.white_key) as white_player,
        coalesce(black_alias.player, spelled_games.black_key) as black_player
    from spelled_games
    left join joined_spellings as white_alias on spelled_games.white_key = white_alias.spelling_key
    left join joined_spellings as black_alias on spelled_games.black_key = black_alias.spelling_key;
