-- One row per pool and person: their Elo rating after the last period. With no K, FIDE's rule sets it.
create or replace macro elo_ratings(k := null, period := 'month') as table
    with timetable as (
        select * from in_periods('games_to_rate', period)
    ),

    entrants as (
        select * from entrants_of('timetable', true)
    ),

    replayed as (
        select
            *,
            null::double as deviation
        from elo_replay('timetable', 'entrants', k::double, false)
    ),

    listed as (select * from rating_list('replayed', 'entrants'))

    select * from with_settled_ranks('listed');

-- One row per pool, person and period in which they played: their Elo rating before and after it.
create or replace macro elo_history(k := null, period := 'month') as table
    with timetable as (
        select * from in_periods('games_to_rate', period)
    ),

    entrants as (
        select * from entrants_of('timetable', true)
    ),

    replayed as (
        select * from elo_replay('timetable', 'entrants', k::double, true)
    )

    select * from rating_history('replayed', 'timetable');
