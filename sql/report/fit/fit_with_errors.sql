create or replace macro quadratic_form(a, b, m_aa, m_ab, m_bb) as a * a * m_aa
+ 2 * a * b * m_ab
+ b * b * m_bb;

-- The sandwich error of a * intercept + b * gap_factor, by game or by player, whichever is larger.
-- `cov` is elo_fit.error_matrices.
create or replace macro fit_error(a, b, cov) as sqrt(greatest(
    0,
    quadratic_form(a, b, cov.by_game[1], cov.by_game[2], cov.by_game[3]),
    quadratic_form(a, b, cov.by_player[1], cov.by_player[2], cov.by_player[3])
));

create or replace macro sandwich(b_aa, b_ab, b_bb, m_aa, m_ab, m_bb) as [
    quadratic_form(b_aa, b_ab, m_aa, m_ab, m_bb),
    b_aa * b_ab * m_aa + (b_aa * b_bb + b_ab * b_ab) * m_ab + b_ab * b_bb * m_bb,
    quadratic_form(b_ab, b_bb, m_aa, m_ab, m_bb)
];

-- The fit of each pool and slice, with its 95% intervals. They reach over all that doubted_fits allows.
-- The relations are the games with their players, their counts, and the games with their white_change.
create or replace macro fit_with_errors(fit_games, fit_counts, fit_changes) as table
    with estimates_by_slice as (
        select * from newton_fit(fit_counts)
    ),

    fitted_cells as (
        select
            fits.fit_id,
            gap_logit(counts.rating_diff) as x,
            fitted_score(counts.rating_diff, fits.intercept, fits.gap_factor) as expected,
            counts.games * expected * (1 - expected) as weight,
            squared_error(expected, counts.wins, counts.draws, counts.losses) as squares
        from query_table(fit_counts) as counts
        inner join estimates_by_slice as fits on counts.pool = fits.pool and counts.slice = fits.slice
    ),

    moments as (
        select
            fit_id,
            sum(weight) * sum(weight * x * x) - sum(weight * x) ** 2 as determinant,
            sum(weight * x * x) / determinant as inverse_aa,
            -sum(weight * x) / determinant as inverse_ab,
            sum(weight) / determinant as inverse_bb,
            sum(squares) as uu_aa,
            sum(squares * x) as uu_ab,
            sum(squares * x * x) as uu_bb
        from fitted_cells
        group by fit_id
    ),

    covariances as (
        select
            *,
            {
                'by_game': sandwich(inverse_aa, inverse_ab, inverse_bb, uu_aa, uu_ab, uu_bb),
                'by_player': sandwich(
                    inverse_aa, inverse_ab, inverse_bb, ss_aa - uu_aa, ss_ab - uu_ab, ss_bb - uu_bb
                )
            } as matrices
        from estimates_by_slice
        inner join moments using (fit_id)
        inner join player_scores(fit_games, 'estimates_by_slice') using (fit_id)
        left join doubted_fits(fit_changes) using (pool, slice)
    ),

    errors as (
        select
            *,
            case when problem is null then fit_error(0, 1, matrices) end as gap_factor_se,
            case when problem is null then least(gap_factor, least_factor) end as gap_factor_least,
            case when problem is null then greatest(gap_factor, most_factor) end as gap_factor_most,
            gap_factor_least - z_95() * gap_factor_se as gap_factor_low,
            gap_factor_most + z_95() * gap_factor_se as gap_factor_high,
            case when gap_factor_low > 0 or gap_factor_high < 0 then gap_factor end as clear_factor,
            intercept / gap_logit(clear_factor) as white_advantage
        from covariances
    ),

    advantage_errors as (
        select
            *,
            fit_error(1, -gap_logit(white_advantage), matrices)
            / abs(gap_logit(clear_factor)) as white_advantage_se,
            [intercept / gap_logit(gap_factor_least), intercept / gap_logit(gap_factor_most)] as advantages
        from errors
    )

    select
        pool,
        slice,
        games,
        players,
        gap_factor,
        gap_factor_se,
        gap_factor_low,
        gap_factor_high,
        400 / clear_factor as scale,
        case when clear_factor is not null then 400 / gap_factor_high end as scale_low,
        case when clear_factor is not null then 400 / gap_factor_low end as scale_high,
        white_advantage,
        white_advantage_se,
        list_min(advantages) - z_95() * white_advantage_se as white_advantage_low,
        list_max(advantages) + z_95() * white_advantage_se as white_advantage_high,
        list_filter(range(1, 21), lambda top: 2 * list_sum(busiest[1:top]) >= games)[1] as players_in_half,
        problem,
        intercept,
        case when problem is null then matrices end as error_matrices,
        gap_factor_least,
        gap_factor_most
    from advantage_errors;
