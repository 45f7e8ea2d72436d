-- One row per team and round in which it has a match. A match is won by the more board points, for 2 match
-- points, and drawn for 1. It is open while the boards that it lacks could change that.
create or replace macro team_matches(sides, described) as table
    with matches as (
        select
            pool,
            event,
            round,
            team,
            opposing_team,
            count(points) as boards,
            count(*) - count(points) as boards_to_come,
            coalesce(sum(points), 0) as board_points
        from query_table(sides)
        inner join query_table(described) using (pool, event)
        where has_teams and team is not null
        group by pool, event, round, team, opposing_team
    )

    select
        own.* exclude (boards_to_come),
        coalesce(other.board_points, 0) as conceded,
        mode(own.boards + own.boards_to_come) over (partition by own.pool, own.event) - own.boards as lacking,
        lacking > 0 and lacking >= abs(own.board_points - conceded) as is_open,
        case
            when own.boards_to_come = 0 or not is_open then 1 + sign(own.board_points - conceded)::integer
        end as match_points
    from matches as own
    left join matches as other
        on own.pool = other.pool and own.event = other.event and own.round = other.round
            and own.team = other.opposing_team and own.opposing_team = other.team
    where own.opposing_team is not null and own.team != own.opposing_team;

-- One row per event and team. Equal match points share a rank, since each event has tie-breaks of its own.
create or replace macro teams_of(sides, described) as table
    with totals as (
        select
            pool,
            event,
            team,
            count(match_points) as matches,
            coalesce(sum(match_points), 0)::bigint as points,
            sum(board_points)::double as board_points,
            count_if(is_open and round <= rounds) + greatest(0, any_value(rounds) - count(distinct round))
                as missing_matches,
            avg(missing_matches) over (partition by pool, event) > any_value(rounds) / 10 as lacks_many,
            results_in_doubt(missing_matches, any_value(rounds), lacks_many)
            * case when bool_or(lacks_only_games_in_play) then 0 else 2 end as open_points
        from team_matches(sides, described)
        inner join query_table(described) using (pool, event)
        group by pool, event, team
    )

    select
        pool,
        event,
        team,
        rank() over (partition by pool, event order by points desc) as rank,
        matches,
        points as match_points,
        board_points,
        missing_matches::bigint as missing_matches,
        is_sure
    from with_sureness('totals')
    order by pool asc, event asc, rank asc, board_points desc, team asc;
