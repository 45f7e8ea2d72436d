-- The rows of arrivals_in, each with the rating and deviation that the person starts on.
-- In a pool with ratings, a newcomer starts on their performance in their first period, in which other
-- newcomers count at the pool's level. That must not forecast the period: blind_rating is the start that
-- knows none of its results. Without hindsight, nothing rests on a later period either.
-- level_rating puts a newcomer on the level instead, for a system whose first update can move them far.
create or replace macro entrants_of(period_games, with_hindsight) as table
    with arrived as (
        select * from arrivals_in(period_games)
    ),

    newcomers as (
        select
            entrant,
            first_period
        from arrived
        where given_rating is null and pool in (
                select game.pool from query_table(period_games) as game
                where coalesce(game.white_elo, game.black_elo) is not null
                union
                select other.pool from arrived as other
                where other.given_rating is not null
            )
    ),

    new_sides as (
        select
            side.pool,
            side.entrant,
            side.period_number,
            side.tick,
            side.tag,
            side.score,
            coalesce(side.opponent_tag, other.given_rating) as opponent_rating,
            side.period_number = newcomers.first_period as is_first_period
        from sides_of(period_games) as side
        inner join newcomers on side.entrant = newcomers.entrant
        inner join arrived as other on side.opponent = other.entrant
    ),

    levels as (
        select * from newcomer_levels(period_games, 'arrived', 'new_sides', with_hindsight)
    ),

    performances as (
        select
            side.entrant,
            shrunk_performance(
                sum(coalesce(side.opponent_rating, levels.level)),
                sum(side.score),
                count(*),
                min(levels.level)
            ) as rating
        from new_sides as side
        inner join levels on side.pool = levels.pool and side.tick = levels.tick
        where side.is_first_period
        group by side.entrant
    )

    select
        arrived.*,
        floored(coalesce(arrived.given_rating, performances.rating, newcomer_rating())) as first_rating,
        floored(coalesce(arrived.given_rating, levels.blind_level, newcomer_rating())) as blind_rating,
        case
            when arrived.given_rating is null then glicko2_first_deviation()
            else given_deviation(arrived.given_rating)
        end as first_deviation,
        case
            when with_hindsight then floored(coalesce(arrived.given_rating, levels.level, newcomer_rating()))
            else blind_rating
        end as level_rating,
        coalesce(arrived.given_rating, performances.rating) is not null as is_on_listed_scale
    from arrived
    left join performances on arrived.entrant = performances.entrant
    left join levels on arrived.pool = levels.pool and arrived.first_tick = levels.tick;
