-- The kinds of finding, the most serious first. The first two keep a game from counting.
create or replace macro kinds_of_finding() as
['disputed result', 'against themselves', 'similar names', 'odd rating', 'twice in one round', 'stray date'];

create or replace view findings as
with sides as (
    select * from checked_sides
),

-- Two spellings of one person that face each other. The import marks only a spelling against itself.
self_games as (
    select
        'against themselves' as kind,
        arg_min(game, (place, game)) as game,
        count(*) // 2 as games,
        format(
            '“{}” and “{}” count as one person, but meet in {}.',
            min(spelling), max(spelling), games_in_words(games)
        ) as problem
    from sides
    where player = opponent and is_played
    group by player
),

found as (
    select * from flagged_games
    union all by name
    select * from self_games
    union all by name
    select * from similar_names('sides')
    union all by name
    select * from odd_ratings('sides')
    union all by name
    select * from twice_in_a_round('sides')
)

select
    found.kind,
    found.problem,
    found.games,
    games.pool,
    games.source,
    case when games.is_kept is not true then games.record + 1 end as game_number,
    games.link,
    games.year,
    games.played_on,
    games.event,
    games.round,
    games.white,
    games.black,
    found.name,
    found.probable_name
from found
inner join settled_games as games on found.game = games.stored_row
order by list_position(kinds_of_finding(), found.kind), games.source, games.record, found.problem;
comment on view findings is
'One row per thing that looks wrong in the stored games, the most serious first, whatever the filters.';
