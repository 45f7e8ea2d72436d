-- One row per pool and person: their Glicko-2 rating after the pool's last period.
create or replace macro glicko2_ratings(period := 'month') as table
    with timetable as (
        select * from in_periods('games_to_rate', period)
    ),

    entrants as (
        select * from entrants_of('timetable', true)
    ),

    replayed as (
        select * exclude (deviation_before, last_rating) replace (last_rating as rating_before)
        from glicko2_replay('timetable', 'entrants', null, months := months_in(period))
    ),

    listed as (
        select
            * exclude (drift_months) replace (
                glicko2_idle_deviation(
                    drifted_deviation(deviation, rating, drift_months * idle_periods),
                    volatility,
                    idle_periods
                ) as deviation
            )
        from rating_list('replayed', 'entrants')
    ),

    bounded as (
        select
            *,
            rating - z_95() * deviation as low,
            rating + z_95() * deviation as high
        from listed
    )

    select * from with_settled_ranks('bounded');

-- One row per pool, person and period in which they played: their Glicko-2 rating before and after it.
create or replace macro glicko2_history(period := 'month') as table
    with timetable as (
        select * from in_periods('games_to_rate', period)
    ),

    entrants as (
        select * from entrants_of('timetable', true)
    ),

    replayed as (
        select * exclude (drift_months)
        from glicko2_replay('timetable', 'entrants', 1, months := months_in(period))
    )

    select
        * exclude (last_rating, listed_rating, is_newly_listed) replace (rating - last_rating as change),
        rating - z_95() * deviation as low,
        rating + z_95() * deviation as high,
        listed_rating,
        is_newly_listed
    from rating_history('replayed', 'timetable');
