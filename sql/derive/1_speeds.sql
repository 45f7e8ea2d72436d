-- Nobody plays four classical games a day. Where its tags give no speed, an event is rapid if most of its
-- games fall on a day on which one of their players has four or more, and blitz if ten or more.
-- One player is enough, because a collection of one career holds only a game or two of each opponent.
create or replace temp table touched_events as
select distinct
    event,
    year
from touched
where stated_speed is null and event is not null;

create or replace temp table unmarked_games as
select
    rowid as stored_row,
    speed,
    played_on,
    usual_speed(pool, event) as usual_speed,
    hash(pool, event, year, case when not contains(site, '/') then site end) as event_key,
    case
        when played_on is not null and white is not null and black is not null and white_score is not null
            then [hash(white, white_fide_id), hash(black, black_fide_id)]
    end as players
from games
semi join touched_events
    on games.event = touched_events.event and games.year is not distinct from touched_events.year
where stated_speed is null;

create or replace temp table fast_events as
with player_days as (
    select
        event_key,
        played_on,
        player,
        count(*) as sides
    from (
        select
            event_key,
            played_on,
            unnest(players) as player
        from unmarked_games
    )
    group by all
),

event_days as (
    select
        event_key,
        sum(sides) / 2 as games,
        least(games, coalesce(sum(sides) filter (where sides >= 4), 0)) as rapid_games,
        least(games, coalesce(sum(sides) filter (where sides >= 10), 0)) as blitz_games
    from player_days
    group by event_key, played_on
)

select
    event_key,
    case when 2 * sum(blitz_games) > sum(games) then 'blitz' else 'rapid' end as speed
from event_days
group by event_key
having 2 * sum(rapid_games) > sum(games);

update games set speed = changes.new_speed
from (
    select
        stored_row,
        coalesce(fast_events.speed, unmarked_games.usual_speed) as new_speed
    from unmarked_games
    left join fast_events using (event_key)
    where unmarked_games.speed is distinct from new_speed
) as changes
where games.rowid = changes.stored_row;
