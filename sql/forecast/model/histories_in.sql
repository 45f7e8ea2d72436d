-- One row per pool, person and day that is wanted, from the span's start on: the sums of player_days over
-- earlier days alone, for that person and for those with a FIDE id near theirs.
-- FIDE gives each federation its ids in blocks of 100,000, in the order in which players register.
create or replace macro histories_in(spans, played, wanted) as table
    with days as (
        select * from player_days(spans, played, wanted)
    ),

    neighbours as (
        select
            pool,
            width,
            player // width as block,
            day,
            sum(sum(games)) over earlier as games,
            sum(sum(surplus)) over earlier as surplus,
            sum(sum(draw_surplus)) over earlier as draw_surplus,
            sum(sum(games * (player % width))) over earlier as serials
        from days
        cross join (select unnest([100000, 5000]) as width)
        where player > 0
        group by pool, width, block, day
        window earlier as (
            partition by pool, width, block order by day rows between unbounded preceding and 1 preceding
        )
    ),

    own as (
        select
            pool,
            player,
            day,
            is_wanted,
            sum(columns('^(fast_)?(games|ratings|deficit|surplus|draw_surplus)$')) over (
                partition by pool, player order by day rows between unbounded preceding and 1 preceding
            ),
            sum(columns('^form_')) over (
                partition by pool, player order by day
                range between form_days() preceding and 1 preceding  -- noqa: PRS
            )
        from days
        where is_followed
    ),

    with_neighbours as (
        select
            own.* exclude (is_wanted),
            1 / weight_of_day(own.day, span.from_day) as fade,
            federation.games as federation_games,
            federation.surplus as federation_surplus,
            federation.draw_surplus as federation_draws,
            federation.serials as federation_serials,
            cohort.games as cohort_games,
            cohort.surplus as cohort_surplus
        from own
        inner join query_table(spans) as span on own.pool = span.pool and own.is_wanted
        left join neighbours as federation
            on own.pool = federation.pool and own.day = federation.day and federation.width = 100000
                and case when own.player > 0 then own.player // 100000 end = federation.block
        left join neighbours as cohort
            on own.pool = cohort.pool and own.day = cohort.day and cohort.width = 5000
                and case when own.player > 0 then own.player // 5000 end = cohort.block
    )

    select
        pool,
        player,
        day,
        coalesce(columns('^form_'), 0),
        coalesce(columns(* exclude (pool, player, day, fade, form_games, form_surplus)) * fade, 0)
    from with_neighbours;
