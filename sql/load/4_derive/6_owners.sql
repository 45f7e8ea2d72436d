-- only if any: touched where rated_after
-- A game's owner is the side from whose history it is rebuilt: the one with more games in the pool.
create or replace temp table owned_games as
with near_players as materialized (select distinct name_key from players_in('near_games')),

sides as (
    select hash(pool, white_first, white_last) as player from settled_games
    where rated_after and white_first in (select near_players.name_key from near_players)
    union all
    select hash(pool, black_first, black_last) from settled_games
    where rated_after and black_first in (select near_players.name_key from near_players)
    union all by name
    select * from changed_players
),

lengths as materialized (
    select
        player,
        count(*) - count(changes) as games,
        sum(changes) as changes
    from sides
    group by player
),

decided as (
    select
        near_games.*,
        case
            when owner is not null then owner = 'white'
            when white is null or black is null then black is null
            else whites.games >= blacks.games
        end as is_white,
        white is null
        or black is null
        or case when is_white then whites.changes else blacks.changes end is not null
            as has_changed_owner,
        abs(whites.games - blacks.games) <= coalesce(whites.changes, blacks.changes) as is_close
    from near_games
    inner join lengths as whites on hash(pool, white_first, white_last) = whites.player
    inner join lengths as blacks on hash(pool, black_first, black_last) = blacks.player
)

-- A game stays as it is if its owner's history is unchanged, and was the longer one before too.
select
    stored_row,
    white_change,
    break_in_history,
    is_white,
    history_of(pool, case when is_white then white else black end, source, owner is not null) as history,
    case when is_white then white_first else black_first end as name_key,
    case when white is null or black is null then source end as nameless_source
from decided
where has_changed_owner or is_close;

create or replace temp table owners_sides as
with owners as materialized (
    select distinct
        history,
        name_key,
        nameless_source
    from owned_games
),

owners_games as (select * from games_near('owners')),

sides as (
    select * from history_sides('owners_games')
    semi join owners using (history)
)

select * from in_file_order('sides');

reset disabled_optimizers;
