-- These rows of a rating list in order, marked as provisional or ranked among those that are not.
-- The deviation alone would not tell. It stays wide for a player who wins nearly every game, starts narrow
-- for a visiting master, and Elo has none.
create or replace macro with_settled_ranks(listed_rows) as table
    select
        *,
        games <= 10 or (games < 20 and coalesce(deviation > 110, true)) as is_provisional,
        case
            when not is_provisional then rank() over (partition by pool, is_provisional order by rank)
        end as settled_rank
    from query_table(listed_rows)
    order by pool, rank, name, player;

-- A ranked list for each pool, from the last rows of a replay and the rows of entrants_of.
create or replace macro rating_list(last_rows, starters) as table
    select
        starts.pool,
        rank() over (partition by starts.pool order by round(ends.rating, 6) desc) as rank,
        starts.player,
        players.name,
        ends.* exclude (entrant, period_number, rating_before, listed_rating, is_newly_listed),
        starts.games,
        starts.points / starts.games as score,
        max(ends.period_number) over (partition by starts.pool) - ends.period_number as idle_periods,
        case when idle_periods = 0 then ends.rating - ends.rating_before else 0 end as change,
        starts.last_played
    from query_table(last_rows) as ends
    inner join query_table(starters) as starts on ends.entrant = starts.entrant
    inner join players on starts.player = players.player;
