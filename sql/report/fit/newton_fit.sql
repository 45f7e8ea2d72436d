-- The fitted intercept and gap factor of each pool and slice, or why there are none.
-- Maximum likelihood for logit(E) = intercept + gap_factor * x, where x is the gap as a logit.
-- Each pair of parameters is (a, b), so info_ab is the off-diagonal entry of the information matrix.
create or replace macro newton_fit(sliced_counts) as table
    with recursive cells as (
        select
            * replace (games::double as games),
            gap_logit(rating_diff) as x,
            wins + draws / 2 as points,
            dense_rank() over (order by pool, slice)::integer as fit_id
        from query_table(sliced_counts)
    ),

    slices as (
        select
            pool,
            slice,
            fit_id,
            sum(games)::bigint as games,
            case
                when sum(wins + losses) = 0 then 'every game is a draw'
                when sum(wins) = sum(games) then 'White won every game'
                when sum(losses) = sum(games) then 'Black won every game'
                when min(rating_diff) = max(rating_diff) then 'every game has the same rating gap'
                when sum(games) < 10 then 'there are too few games'
            end as problem,
            case
                when least(sum(wins), sum(losses)) = 0 then 'wins from the draws'
                else 'wins from the losses'
            end as outcomes
        from cells
        group by pool, slice, fit_id
    ),

    steps as (
        select
            fit_id,
            0 as step,
            0::double as intercept,
            0::double as gap_factor,
            1::double as movement
        from slices
        where problem is null
        union all
        select
            fit_id,
            step + 1,
            intercept
            + (info_bb * score_a - info_ab * score_b) / (info_aa * info_bb - info_ab ** 2) as next_a,
            gap_factor
            + (info_aa * score_b - info_ab * score_a) / (info_aa * info_bb - info_ab ** 2) as next_b,
            abs(next_a - intercept) + abs(next_b - gap_factor)
        from (
            select
                fit_id,
                step,
                intercept,
                gap_factor,
                sum(points - games * expected) as score_a,
                sum((points - games * expected) * x) as score_b,
                sum(games * expected * (1 - expected)) as info_aa,
                sum(games * expected * (1 - expected) * x) as info_ab,
                sum(games * expected * (1 - expected) * x * x) as info_bb
            from (
                select
                    *,
                    logistic(intercept + gap_factor * x) as expected
                from steps
                inner join cells using (fit_id)
                where step < 25 and isfinite(movement) and movement > 1e-7
            )
            group by fit_id, step, intercept, gap_factor
        )
    )

    select
        slices.* exclude (problem, outcomes),
        steps.intercept,
        steps.gap_factor,
        case
            when steps.step is null
                then coalesce(slices.problem, 'the gap alone separates the ' || slices.outcomes)
        end as problem
    from slices
    left join steps on slices.fit_id = steps.fit_id and steps.movement <= 1e-7;
