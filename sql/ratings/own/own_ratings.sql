-- Whether a game was over before this day. A null day is after all games, an undated game before all days.
create or replace macro is_over_before(played_on, year, day) as
coalesce(coalesce(played_on, make_date(year, 12, 31)) < day::date, true);

-- The rows of own_ratings, from the games before this day alone.
create or replace macro own_ratings_before(first_day) as table
    with known_games as (
        select * from unlisted_games
        where is_over_before(played_on, year, first_day)
    ),

    timetable as (
        select * from anchored_games('known_games')
    ),

    starters as (
        select * from entrants_of('timetable', true)
    ),

    rated_people as (
        select
            pool,
            unnest([white_player, black_player]) as player
        from peer_games
        where is_over_before(played_on, year, first_day)
    ),

    latest as (
        select
            *,
            max(ends.period_number) over (partition by starters.pool) - ends.period_number as idle_periods
        from starters
        inner join glicko2_replay('timetable', 'starters', null) as ends using (entrant)
    )

    -- A person with a tag is a new entrant in each game, and the last of those stands for them.
    select
        pool,
        player,
        case when entrant = hash(pool, player) then rating else given_rating end as rating,
        glicko2_idle_deviation(deviation, volatility, idle_periods) as deviation,
        (sum(games) over person)::bigint as games,
        max(last_played) over person as last_played,
        entrant = hash(pool, player) as is_own
    from latest
    anti join rated_people using (pool, player)
    window person as (partition by pool, player)
    qualify row_number() over (person order by is_own, -first_tick, -given_rating, entrant) = 1;

create or replace view own_ratings as  -- cached
select * from own_ratings_before(null);
comment on view own_ratings is
'One row per pool and person with finished games there, but none in rated_games: a rating to forecast from.';
