create or replace view own_rated_games as  -- shared
with timetable as (
    select * from anchored_games('unlisted_games')
),

starters as (
    select * from entrants_of('timetable', false)
),

-- Where each entrant stood when each of their months began, going by nothing that came later.
months as (
    select
        state.entrant,
        state.period_number,
        state.period_number = starters.first_period and starters.given_rating is null as is_new,
        case when is_new then starters.blind_rating else state.rating_before end as rating,
        state.deviation_before as deviation
    from glicko2_replay('timetable', 'starters', 1) as state
    inner join starters on state.entrant = starters.entrant
),

-- Left joins keep their order. Two inner ones could first pair everyone of a month or day with each other.
results as (
    select
        own.*,
        side.tick,
        side.score,
        other.rating as opponent_rating,
        glicko2_weight(other.deviation) as weight,
        glicko2_expected(own.rating - other.rating, weight) as expected
    from sides_of('timetable') as side
    left join months as own on side.entrant = own.entrant and side.period_number = own.period_number
    left join months as other on side.opponent = other.entrant and side.period_number = other.period_number
),

days as (
    select
        * exclude (score, opponent_rating, weight, expected),
        count(*) as games,
        sum(score) as points,
        sum(opponent_rating) as opponents_total,
        sum(glicko2_information(expected, weight)) as information,
        sum(glicko2_surplus(expected, weight, score)) as surplus
    from results
    group by all
),

month_so_far as (
    select
        * exclude (games, points, opponents_total, information, surplus),
        coalesce(sum(columns('^(games|points|opponents_total|information|surplus)$')) over earlier_days, 0)
    from days
    window earlier_days as (
        partition by entrant, period_number order by tick rows between unbounded preceding and 1 preceding
    )
),

mornings as (
    select
        entrant,
        tick,
        glicko2_narrowed(deviation, information) as morning_deviation,
        case
            when is_new then shrunk_performance(opponents_total, points, games, rating)
            else floored(glicko2_moved(rating, morning_deviation, surplus))
        end as morning_rating
    from month_so_far
)

select
    game.pool,
    game.game_key,
    game.white_player,
    game.black_player,
    game.white_score,
    game.year,
    game.played_on,
    game.numbered_period as period,
    coalesce(game.white_elo, round(white.morning_rating)::integer) as white_elo,
    coalesce(game.black_elo, round(black.morning_rating)::integer) as black_elo,
    game.white_elo is null as white_is_own,
    game.black_elo is null as black_is_own,
    glicko2_forecast(
        white.morning_rating - black.morning_rating, white.morning_deviation, black.morning_deviation
    ) as expected_score
from timetable as game
left join mornings as white on game.white_entrant = white.entrant and game.tick = white.tick
left join mornings as black on game.black_entrant = black.entrant and game.tick = black.tick;
comment on view own_rated_games is
'One row per game of games_to_rate that lacks a rating tag, with ratings as they stood that morning.';
