-- One row per pool of the game_thresholds of two entrants, and total that the first may make in this many
-- games, in which they have White first and colours alternate. For each of 101 possible errors in the two
-- strengths, the chance of every total is built up game by game. Item n of `totals` is the chance of n - 1
-- half points.
create or replace macro match_totals(thresholds, match_games) as table
    with recursive chances as (
        select
            pool,
            node,
            white_place,
            node / 10 * sqrt(white_error ** 2 + black_error ** 2) * (3 - 2 * white_place) as white_lead,
            normal_tail(wins_above - white_lead) as white_wins,
            normal_tail(white_lead - loses_below) as black_wins,
            case when white_place = 1 then white_wins else black_wins end as win,
            case when white_place = 1 then black_wins else white_wins end as loss
        from query_table(thresholds)
        cross join (select unnest(range(-50, 51)) as node)
    ),

    games_played as (
        select distinct
            pool,
            node,
            0 as played,
            [1::double] as totals
        from chances
        union all
        select
            pool,
            node,
            played + 1,
            list_transform(
                range(1, len(totals) + 3),
                lambda total: coalesce(totals[total], 0) * loss
                + coalesce(totals[total - 1], 0) * (1 - win - loss)
                + coalesce(totals[greatest(total - 2, 0)], 0) * win
            )
        from games_played
        inner join chances using (pool, node)
        where played < match_games and white_place = played % 2 + 1
    ),

    outcomes as (
        select
            pool,
            exp(-((node / 10) ** 2) / 2) * unnest(totals) as weight,
            generate_subscripts(totals, 1) - 1 as half_points
        from games_played
        where played = match_games
    )

    select
        pool,
        half_points,
        sum(weight) / sum(sum(weight)) over (partition by pool) as chance
    from outcomes
    group by pool, half_points;

-- One row per pool of the pairings of two entrants: the first one's chances in a match of this many games.
create or replace macro match_chances(pairings, match_games) as table
    with match_thresholds as (
        select * from game_thresholds(pairings)
    )

    select
        pool,
        match_games as games,
        round(sum(chance) filter (where half_points > match_games), 9) as win,
        round(sum(chance) filter (where half_points = match_games), 9) as draw,
        round(sum(chance) filter (where half_points < match_games), 9) as loss,
        round(sum(chance * half_points) / 2, 6) as expected_points
    from match_totals('match_thresholds', match_games)
    group by pool;
