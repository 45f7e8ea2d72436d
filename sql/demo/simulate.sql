-- A simulated pool. Hidden strengths decide the games; ratings start off the mark and move by Elo's update.
create or replace temp macro chance(purpose, player, round) as
((md5_number_lower(concat_ws('|', getvariable('seed'), purpose, player, round)) >> 11) + 0.5) / 2 ** 53;

create or replace temp macro bell(purpose, player) as
sqrt(-2 * ln(chance(purpose, player, 1))) * cos(2 * pi() * chance(purpose, player, 2));

insert into games by name
with people as (
    select
        range as entrant,
        2000 + 220 * bell('strength', entrant) as strength,
        strength + 60 * bell('error', entrant) as first_rating,
        first_rating as given_rating
    from range(300)
),

seats as (
    select
        people.*,
        rounds.range::integer as round,
        row_number() over (partition by round order by chance('seat', entrant, round)) - 1 as seat
    from people
    cross join range(50) as rounds
),

results as (
    select
        white.entrant as white_entrant,
        black.entrant as black_entrant,
        white.round + 1 as period_number,
        expected_score(white.strength + 35, black.strength) as expected,
        chance('result', white.entrant, white.round) as luck,
        case
            when luck < win_probability(expected, 0) then 1
            when luck < 1 - win_probability(1 - expected, 0) then 0.5
            else 0
        end::double as white_score
    from seats as white
    inner join seats as black on white.round = black.round and white.seat + 1 = black.seat
    where white.seat % 2 = 0
),

-- The replay takes rows of in_periods. These have no listed ratings.
timetable as (
    select
        *,
        unnest(null::struct(white_player bigint, black_player bigint, white_elo integer, black_elo integer)),
        unnest(null::struct(speed varchar, tick integer, clock_time timestamp))
    from results
),

ratings as (
    select * from elo_replay('timetable', 'people', 20, true)
)

select
    'Simulated ' || results.white_entrant as white,
    'Simulated ' || results.black_entrant as black,
    white_side.rating_before::integer as white_elo,
    black_side.rating_before::integer as black_elo,
    results.white_score,
    date '2020-01-01' + 28 * results.period_number as played_on,
    year(played_on) as year,
    'simulated' as pool,
    'classical' as speed,
    'simulated games' as source,
    -(1000 * results.period_number + results.white_entrant) as game_key
from results
inner join ratings as white_side
    on results.white_entrant = white_side.entrant and results.period_number = white_side.period_number
inner join ratings as black_side
    on results.black_entrant = black_side.entrant and results.period_number = black_side.period_number
order by played_on, results.white_entrant;
