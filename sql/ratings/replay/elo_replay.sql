-- The linter cannot parse `using key`. -- noqa: disable=PRS,LT02
-- Replays Elo over rows of in_periods, from the rows of entrants_of. A null K stands for FIDE's rule.
-- Each entrant's current row, whose `kept` is 0, is replaced as they play, and those rows are the result.
-- With keeps_history, a copy is kept for each period, and the copies are the result.
-- A newcomer's first listed rating replaces their own as its period begins.
create or replace macro elo_replay(period_games, starters, fixed_k, keeps_history) as table
    with recursive listings as (
        select * from listings_in(period_games, starters) where is_first
    ),

    periods as (
        select distinct period_number from query_table(period_games)
    ),

    states using key (entrant, kept) as (
        select
            entrant,
            0 as kept,
            (select min(periods.period_number) - 1 from periods) as period_number,
            first_rating as rating_before,
            first_rating as rating,
            first_rating as peak,
            -- Whoever came with a rating is no newcomer to FIDE, and null stands for 30 games or more.
            case when given_rating is null then 0 end as career_games,
            null::double as listed_rating
        from query_table(starters)
        -- DuckDB 1.4 takes only a plain union here, which is a third slower. So no view may call this macro.
        union all
        (
            with played as (
                select
                    due.period_number,
                    due.score,
                    white_side as white_before,
                    black_side as black_before,
                    white_list.rating as white_listed,
                    black_list.rating as black_listed,
                    expected_score(
                        coalesce(white_listed, white_side.rating), coalesce(black_listed, black_side.rating)
                    ) as expected
                from games_due(period_games, 'periods', 'states') as due
                inner join recurring.states as white_side
                    on due.white = white_side.entrant and due.white_kept = white_side.kept
                inner join recurring.states as black_side
                    on due.black = black_side.entrant and due.black_kept = black_side.kept
                left join listings as white_list
                    on due.white = white_list.entrant and due.period_number = white_list.period_number
                left join listings as black_list
                    on due.black = black_list.entrant and due.period_number = black_list.period_number
            ),

            sides as (
                select
                    period_number,
                    unnest([white_before, black_before]) as standing,
                    unnest([white_listed, black_listed]) as listed,
                    unnest([score - expected, expected - score]) as surplus
                from played
            ),

            totals as (
                select
                    period_number,
                    standing.entrant,
                    standing.rating as rating_before,
                    listed,
                    coalesce(listed, standing.rating) as rating,
                    coalesce(listed, standing.peak) as peak,
                    case when listed is null then standing.career_games end as career_games,
                    count(*)::integer as games,
                    sum(surplus) as surplus
                from sides
                group by all
            )

            select
                entrant,
                unnest(case when keeps_history then [0, period_number] else [0] end),
                period_number,
                rating_before,
                floored(rating_update(
                    rating,
                    coalesce(fixed_k, fide_period_k(fide_k(rating, career_games, null, peak), games)),
                    surplus,
                    0
                )) as new_rating,
                greatest(peak, new_rating),
                career_games + games,
                listed
            from totals
        )
    )

    select
        * exclude (kept, peak, career_games),
        listed_rating is not null as is_newly_listed
    from states
    where (kept > 0) = keeps_history;
