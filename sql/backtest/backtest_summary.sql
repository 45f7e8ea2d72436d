-- One row per pool that can be backtested, the largest first: what the replayed ratings had to learn from.
create or replace macro backtest_summary() as table
    with earlier as (
        select
            named.pool,
            unnest([named.white_player, named.black_player]) as player,
            coalesce(
                named.numbered_period, period_number(backtest_period(), game_day(named.played_on, named.year))
            ) as period_number
        from games_to_rate as named
        inner join backtest_cuts as cut on named.pool = cut.pool
        where not is_held_out(named.played_on, named.year, named.numbered_period, cut)
    ),

    people as (
        select
            pool,
            count(*) as games,
            min(period_number) as first_period,
            max(period_number) as last_period
        from earlier
        group by pool, player
    ),

    histories as (
        select
            pool,
            quantile_disc(games, 0.5) as median_games,
            bool_or(last_period > first_period) as can_choose_k
        from people
        group by pool
    )

    select
        cut.pool,
        cut.has_tags,
        cut.later_from,
        cut.later_period,
        cut.earlier_games,
        histories.median_games,
        -- K shows only once someone plays on a rating that it has moved.
        coalesce(histories.can_choose_k, false) as can_choose_k
    from backtest_cuts as cut
    left join histories on cut.pool = histories.pool
    order by cut.earlier_games desc, cut.pool asc;
