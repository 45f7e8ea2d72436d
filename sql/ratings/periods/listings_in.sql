-- Whether listed ratings count after a player's first game. `set variable results_only = true` says no.
create or replace macro weighs_listings() as getvariable('results_only')::boolean is not true;

-- One row per entrant and period in which their listed rating is news, from rows of in_periods and
-- entrants_of. It is the period's first at the slowest speed. is_first marks a newcomer's first of all.
-- Speeds may have lists of their own. So a blitz rating is passed over within a year of a classical one.
create or replace macro listings_in(period_games, starters) as table
    with by_speed as (
        select
            entrant,
            period_number,
            speed_order(speed) as pace,
            min(tick) as first_tick,
            arg_min(tag, side_order(clock_time, tick, tag)) as rating
        from sides_of(period_games)
        where tag is not null and weighs_listings()
        group by entrant, period_number, speed
    ),

    firsts as (
        select * from by_speed
        qualify row_number() over (partition by entrant, period_number order by pace, rating) = 1
    ),

    slowest as (
        select * from firsts
        qualify pace = min(pace) over (partition by entrant order by first_tick range 365 preceding)
    ),

    compared as (
        select
            slowest.*,
            coalesce(lag(slowest.rating) over career, starts.given_rating) as known_rating
        from slowest
        inner join query_table(starters) as starts on slowest.entrant = starts.entrant
        window career as (partition by slowest.entrant order by slowest.period_number)
    )

    select
        entrant,
        period_number,
        floored(rating)::double as rating,
        known_rating is null as is_first
    from compared
    where compared.rating is distinct from known_rating;
