-- A game's owner is the side whose history it is rebuilt from: the one with more games in the pool.
-- So a change to one history can change any game in it, and to judge those takes the opponents' histories.
create or replace temp table changed_histories as
with changed_games as (
    select pool, white, black, source, owner from touched
    where rated_after
    union all
    select pool, white, black, source, owner from flipped_games
)

select distinct
    unnest([
        history_of(pool, white, source, owner = 'white'), history_of(pool, black, source, owner = 'black')
    ]) as history
from changed_games;

create or replace temp table pairings as
select
    stored_row,
    white_history,
    black_history,
    owner,
    white_change,
    break_in_history
from history_games
where
    rated_after and exists (select 1 from changed_histories)
    and (
        white_history in (select changed_histories.history from changed_histories)
        or black_history in (select changed_histories.history from changed_histories)
        or (white_history is null and black_history is null and break_in_history is null)
    );

create or replace temp table near_sides as
with after_games as (
    select * from history_games
    where rated_after and exists (select 1 from pairings)
)

select * from history_sides('after_games')
where history in (select unnest([pairings.white_history, pairings.black_history]) from pairings);

create or replace temp table owned_games as
with lengths as materialized (
    select
        history,
        count(*) as games
    from near_sides
    group by history
)

select
    pairings.*,
    coalesce(owner = 'white', whites.games >= blacks.games, blacks.games is null) as is_white,
    case when is_white then white_history else black_history end as history
from pairings
left join lengths as whites on pairings.white_history = whites.history
left join lengths as blacks on pairings.black_history = blacks.history;
