-- One row per pool of the priors (pool, means, sds) and period from 0: the weights of a logistic regression
-- with those normal priors. An observation is (pool, period, inputs, games, points), where inputs is a list.
-- Newton's method settles on the observations of period 0. Its last step is taken once for each period,
-- with that period's observations and the earlier ones, which brings the weights up to date at little cost.
-- A step's gain is twice the rise in the log likelihood. After a small one, the next is as good as exact.
-- Observations are held in blocks, by row and by column, so that each sum of products is one inner product.
create or replace macro fit_logistic(observations, priors, period_count) as table
    with recursive blocks as (
        select
            pool,
            period,
            list(inputs::double[]) as by_row,
            list(games::double) as games,
            list(points::double) as points,
            [[one[place] for one in by_row] for place in range(1, len(by_row[1]) + 1)] as by_column
        from (
            select
                *,
                row_number() over () // 1000 as block
            from query_table(observations)
        )
        group by pool, period, block
    ),

    steps as (
        select
            pool,
            means,
            sds,
            0 as step,
            0::bigint as period,
            list_transform(means, lambda mean: 0)::double[] as weights,
            'infinity'::double as gain,
            false as is_final
        from query_table(priors)
        union all
        (
            with unsettled as (
                select
                    * exclude (period, is_final),
                    step >= 20 or gain < 10 as is_last,
                    case when is_last then period_count else 1 end as periods
                from steps
                where not is_final
            )

            select
                pool,
                means,
                sds,
                step + 1,
                period,
                [weight + change[place] for weight, place in weights],
                list_inner_product(change, gradient),
                is_last
            from newton_step('unsettled', 'blocks')
        )
    ),

    -- A second reader keeps the blocks from being built anew in every step.
    sizes as (
        select
            pool,
            sum(list_sum(games))::bigint as games
        from blocks
        where period = 0
        group by pool
    )

    select
        pool,
        steps.period,
        list_transform(steps.weights, lambda weight: round(weight, 8)) as weights,
        coalesce(sizes.games, 0) as first_games
    from steps
    left join sizes using (pool)
    where steps.is_final;
