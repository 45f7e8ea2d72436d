-- One step of Gauss-Jordan elimination, on a list of rows.
create or replace macro eliminate(matrix, pivot_row, place) as
list_transform(matrix, lambda equation, row_place: list_transform(equation, lambda entry, column_place:
    case
        when row_place = place then entry / pivot_row[place]
        else entry - equation[place] * pivot_row[column_place] / pivot_row[place]
    end
));

-- Solves a positive definite system, given as rows that each end in their right-hand side.
-- list_reduce needs items of its result's type, so each pivot's number is wrapped as a matrix.
create or replace macro solve_system(matrix) as
list_transform(
    list_reduce(
        [matrix] || list_transform(range(1, len(matrix) + 1), lambda pivot_place: [[pivot_place::double]]),
        lambda reduced, wrapped: eliminate(reduced, reduced[wrapped[1][1]::integer], wrapped[1][1]::integer)
    ),
    lambda solved: solved[-1]
);

-- The equations of a Newton step for one block of observations, row after row: X'WX, each row ending in X'r.
create or replace macro newton_sums(by_column, variances, residuals) as
flatten(list_transform(
    list_transform(by_column, lambda inputs: list_transform(inputs, lambda one, game: one * variances[game])),
    lambda weighted, place: list_append(
        list_transform(by_column, lambda others: list_inner_product(weighted, others)),
        list_inner_product(by_column[place], residuals)
    )
));

-- Those sums as a list of rows, with the pull of normal priors added.
create or replace macro with_priors(sums, weights, means, sds) as
list_transform(sds, lambda sd, down: list_transform(
    range(1, len(sds) + 2),
    lambda across: coalesce(sums[(down - 1) * (len(sds) + 1) + across], 0)
    + case across when down then 1 when len(sds) + 1 then means[down] - weights[down] else 0 end / sd ** 2
));

-- One row per guess (pool, weights, means, sds, periods) and period: the change in the weights that Newton's
-- method makes, from the blocks of that period and the earlier ones.
-- Each list is made in a step of its own: inside a lambda, an alias would be worked out anew for every item.
create or replace macro newton_step(guesses, blocks) as table
    with forecasts as (
        select
            block.*,
            list_transform(by_row, lambda inputs: logistic(list_inner_product(inputs, guess.weights))) as fitted
        from query_table(guesses) as guess
        inner join query_table(blocks) as block on guess.pool = block.pool and guess.periods > block.period
    ),

    errors as (
        select
            *,
            list_transform(fitted, lambda mean, game: games[game] * mean * (1 - mean)) as variances,
            list_transform(fitted, lambda mean, game: points[game] - games[game] * mean) as residuals
        from forecasts
    ),

    totals as (
        select
            pool,
            period,
            place,
            sum(part) as total
        from (
            select
                pool,
                period,
                unnest(sums) as part,
                generate_subscripts(sums, 1) as place
            from (select pool, period, newton_sums(by_column, variances, residuals) as sums from errors)
        )
        group by pool, period, place
    ),

    running_totals as (
        select
            guess.*,
            totals.place,
            sum(totals.total) as total
        from (select *, unnest(range(periods)) as period from query_table(guesses)) as guess
        left join totals on guess.pool = totals.pool and guess.period >= totals.period
        group by all
    ),

    systems as (
        select
            *,
            with_priors(sums, weights, means, sds) as equations
        from (select * exclude (place, total), list(total order by place) as sums from running_totals group by all)
    )

    select
        * exclude (sums, equations),
        list_transform(equations, lambda equation: equation[-1]) as gradient,
        solve_system(equations) as change
    from systems;
