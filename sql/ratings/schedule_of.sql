-- One row per period of a relation with a period_number: its rows in a list, and the period that it
-- follows (0 for the first). A step of a replay takes one row, so the other periods cost it nothing.
create or replace macro schedule_of(period_games) as table
    select
        period_number,
        lag(period_number, 1, 0) over (order by period_number) as follows,
        list(pairing) as pairings
    from query_table(period_games) as pairing
    group by period_number;

-- The games of the period that follows the latest one in a replay's newest rows.
-- Each side has its own 0, the `kept` of a current row. With one for both, the planner would be free to
-- join every entrant to every other before it looked at the games.
create or replace macro games_due(whole_schedule, newest_rows) as table
    select
        unnest(pairings, recursive := true),
        0 as white_kept,
        0 as black_kept
    from query_table(whole_schedule)
    where follows = (select max(newest.period_number) from query_table(newest_rows) as newest);
