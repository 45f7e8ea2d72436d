-- The rows of `pairings` for a replay's next step: those of the first period after its newest rows.
-- Both zeros stand for the `kept` of a current row. They are two, and come from an unnest, so that the planner
-- must pick the period's games before it looks their players up: any other order can take hours.
create or replace macro games_due(all_pairings, all_periods, newest_rows) as table
    select
        pairing.*,
        unnest([0]) as white_kept,
        unnest([0]) as black_kept
    from query_table(all_pairings) as pairing
    where pairing.period_number = (
        select min(listed.period_number) from query_table(all_periods) as listed
        where listed.period_number > (select max(newest.period_number) from query_table(newest_rows) as newest)
    );
