-- A source's owner is the account that was crawled, the side from which a table was kept, or else the one
-- person in nine of its games in ten. All files together are a source too, since some hold one game each.
-- A source is judged on 200 of its games. Their keys are hashes, so those are as good as drawn by lot.
create or replace view source_owners as  -- cached
with drawn as (
    select
        source,
        count(*) as games,
        min_by(stored_row, game_key, 200) as stored_rows
    from settled_games
    group by source
),

sampled as (
    select * from settled_games
    where stored_row in (select unnest(drawn.stored_rows) from drawn)
),

sides as (
    select
        source,
        pool,
        unnest([white_player, black_player]) as player,
        unnest([white, black]) as spelling,
        unnest([white_fide_id, black_fide_id]) as fide_id,
        unnest([owner = 'white', owner = 'black']) as keeps_table,
        lower(regexp_extract(source, '^(?:lichess\.org/@|chess\.com/member)/([^/]+)', 1)) as account
    from with_players('sampled')
),

-- A table's owner may have no name, or one only in the games that another source has too.
stated as (
    select
        source,
        mode(player) as player,
        list(distinct side_key(pool, spelling, fide_id)) filter (where spelling is null) as nameless_keys
    from sides
    where keeps_table or lower(spelling) = account
    group by source
),

appearances as (
    select
        source,
        player,
        count(*) as games,
        sum(count(*)) over (partition by source) / 2 as source_games
    from sides
    anti join stated using (source)
    group by grouping sets ((source, player), (player))
),

regulars as (
    select
        source,
        any_value(player) as player
    from appearances
    where player is not null and source_games >= 3 and games >= 0.9 * source_games
    group by source
    having count(*) = 1
),

owned as (
    select * from stated
    union all by name
    select
        drawn.source,
        coalesce(own.player, overall.player) as player
    from drawn
    anti join stated using (source)
    left join regulars as own on drawn.source = own.source
    left join regulars as overall on overall.source is null
    where coalesce(own.player, overall.player) is not null
),

spellings as (
    select
        player,
        mode(spelling) as spelling
    from sides
    semi join owned using (player)
    group by player
)

select
    owned.source,
    owned.player,
    spellings.spelling,
    drawn.games,
    coalesce(owned.nameless_keys, []) as nameless_keys
from owned
inner join drawn on owned.source = drawn.source
left join spellings on owned.player = spellings.player
order by owned.source;
comment on view source_owners is
'Internal. One row per source of one person''s games. player is null if a table does not name its owner.';
