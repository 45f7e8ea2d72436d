-- The linter cannot parse `using key`. -- noqa: disable=PRS,LT02
-- Replays Glicko-2 over rows of in_periods, from the rows of entrants_of.
-- Each entrant's row with `kept` 0 is replaced as they play. A copy stays for each period from
-- history_from on, and those copies are then the result. With a null history_from, the last rows are.
-- Given a period's months, it also does what listed_evidence.sql describes, and starts newcomers on the
-- level, so that their first results count only once.
-- A row with `kept` -1 carries each pool's `rise` so far. An entrant's row has that of their last period, and
-- they catch up when they return: rating_before is last_rating after that, but before any listing.
create or replace macro glicko2_replay(period_games, starters, history_from, months := null) as table
    with recursive listings as (
        select * from listings_in(period_games, starters) where months is not null
    ),

    periods as (
        select distinct period_number from query_table(period_games)
    ),

    entrants as (
        select
            entrant,
            0 as kept,
            first_period - 1 as idle_after,
            case when months is null then first_rating else level_rating end as rating,
            first_deviation as deviation,
            glicko2_first_volatility() as volatility,
            case when is_on_listed_scale then coalesce(months, 0) else 0 end::double as drift_months,
            null::double as rise
        from query_table(starters)
        union all by name
        select distinct hash(pool) as entrant, -1 as kept, 0::double as rise from query_table(starters)
    ),

    states using key (entrant, kept) as (
        select
            *,
            (select min(periods.period_number) - 1 from periods) as period_number,
            rating as last_rating,
            rating as rating_before,
            deviation as deviation_before
        from entrants
        union
        (
            with due as (
                select * from games_due(period_games, 'periods', 'states')
            ),

            present as (
                select distinct
                    period_number, hash(pool) as pool_key, unnest([white, black]) as entrant, white_kept as kept
                from due
            ),

            pool_rises as (
                select entrant as pool_key, rise as earlier_rise from states where kept = -1
            ),

            standings as (
                select
                    present.* exclude (kept),
                    earlier_rise,
                    held.volatility,
                    held.drift_months,
                    held.rating as last_rating,
                    held.rise as last_rise,
                    listings.rating as listed_rating,
                    listings.is_first is true as is_newly_listed,
                    present.period_number - held.idle_after as periods_since,
                    risen(held.rating, coalesce(earlier_rise - held.rise, 0)) as rating_before,
                    glicko2_idle_deviation(
                        drifted_deviation(held.deviation, held.rating, held.drift_months * periods_since),
                        held.volatility,
                        periods_since - 1
                    ) as deviation_before
                from present
                inner join recurring.states as held using (entrant, kept)
                left join pool_rises using (pool_key)
                left join listings
                    on present.entrant = listings.entrant and present.period_number = listings.period_number
            ),

            new_rises as (
                select
                    pool_key,
                    any_value(pool_rises.earlier_rise) as earlier_rise,
                    level_rise(sum(listed_rating - rating_before), count(listed_rating)) as new_rise
                from pool_rises
                left join (select * from standings where not is_newly_listed) using (pool_key)
                group by pool_key
            ),

            lifted as (
                select
                    *,
                    risen(rating_before, case when last_rise is not null then new_rise else 0 end) as estimate,
                    listed_share(estimate, deviation_before, listed_rating, is_newly_listed) as share
                from standings
                inner join new_rises using (pool_key, earlier_rise)
            ),

            weighed as (
                select
                    * exclude (share),
                    estimate + coalesce(share * (listed_rating - estimate), 0) as rating,
                    coalesce(listed_deviation(listed_rating) * sqrt(share), deviation_before) as deviation,
                    glicko2_weight(deviation) as weight
                from lifted
            ),

            results as (
                select
                    unnest([white, black]) as entrant,
                    unnest([score, 1 - score]) as score,
                    unnest([black_side.weight, white_side.weight]) as weight,
                    unnest([white_side.rating - black_side.rating, black_side.rating - white_side.rating]) as gap
                from due
                left join weighed as white_side on due.white = white_side.entrant
                left join weighed as black_side on due.black = black_side.entrant
            ),

            sums as (
                select
                    entrant,
                    -- Rounding can make a result seem certain, and the update divides by this.
                    greatest(1e-100, sum(glicko2_information(expected, weight))) as information,
                    sum(glicko2_surplus(expected, weight, score)) as surplus
                from (select *, glicko2_expected(gap, weight) as expected from results)
                group by entrant
            ),

            totals as (
                select * from weighed inner join sums using (entrant)
            )

            select
                entrant,
                unnest(case when period_number >= history_from then [0, period_number] else [0] end),
                period_number,
                floored(new_rating),
                new_deviation,
                new_volatility,
                drift_months,
                earlier_rise + new_rise,
                period_number,
                last_rating,
                rating_before,
                deviation_before
            from glicko2_update('totals')
            union all
            select
                pool_key, -1, null, null, null, null, null, earlier_rise + new_rise, step.period_number,
                null, null, null
            from new_rises
            cross join (select distinct period_number from standings) as step
        )
    )

    -- Were the listings read only in the step, each step would work them out anew.
    select
        states.* exclude (kept, idle_after, rise),
        listings.rating as listed_rating,
        listings.is_first is true as is_newly_listed
    from states
    left join listings using (entrant, period_number)
    where kept >= 0 and (kept > 0) = (history_from is not null);
