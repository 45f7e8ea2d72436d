-- One row per pool of the priors (pool, means, sds): the weights of a logistic regression with those normal
-- priors, by Newton's method. An observation is (pool, inputs, games, points), where inputs is a list.
-- Observations are held in blocks, by row and by column, so that each sum of products is one inner product.
create or replace macro fit_logistic(observations, priors) as table
    with recursive blocks as materialized (
        select
            pool,
            list(inputs::double[]) as by_row,
            list(games::double) as games,
            list(points::double) as points,
            list_transform(
                range(1, len(by_row[1]) + 1), lambda place: list_transform(by_row, lambda one: one[place])
            ) as by_column
        from (select *, row_number() over () // 500 as block from query_table(observations))
        group by pool, block
    ),

    steps as (
        select
            pool,
            means,
            sds,
            0 as step,
            list_transform(means, lambda mean: 0)::double[] as weights,
            1::double as movement
        from query_table(priors)
        union all
        (
            with unsettled as (
                select * from steps
                where step < 20 and movement > 0.05
            )

            select
                pool,
                means,
                sds,
                step + 1,
                list_transform(weights, lambda weight, place: weight + change[place]),
                list_max(list_transform(change, lambda part, place: abs(part) / sds[place]))
            from newton_step('unsettled', 'blocks')
        )
    )

    select
        pool,
        max(step) as steps,
        list_transform(
            case when max(step) = 0 then any_value(means) else arg_max(weights, step) end,
            lambda weight: round(weight, 8)
        ) as weights
    from steps
    group by pool;
