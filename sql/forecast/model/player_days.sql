-- A game's weight in a history halves every 500 days. Weights that grow instead can simply be added up,
-- and a sum is brought to a day by dividing it by that day's own weight.
create or replace macro weight_of_day(day, from_day) as pow(2, least((day - from_day) / 500, 900));

-- Form is the surplus of this many days.
create or replace macro form_days() as 14;

-- White's score, and the share of draws, that are usual at these ratings before any games are seen.
create or replace macro usual_score(white_elo, black_elo) as
logistic(gap_logit(0.9 * (white_elo - black_elo) + 30));

create or replace macro usual_draws(white_elo, black_elo) as
4 * usual_score(white_elo, black_elo) * (1 - usual_score(white_elo, black_elo))
* logistic(((white_elo + black_elo) / 2 - 2900) / 900);

-- One row per side of these forecast_games: whose history is needed to forecast it, and on which day.
create or replace macro days_played(some_games) as table
    select
        pool,
        unnest([white_player, black_player]) as player,
        day
    from query_table(some_games);

-- One row per pool, person and day on which a result became known or a history is wanted: weighted sums.
-- A surplus is the score, or the draws, less what is usual at those ratings. It has the wanted people, and
-- all who have a FIDE id, since federations have histories too. Days before the span share a row where no
-- day of the span can tell them apart: those too old for any form, and those recent enough for all.
create or replace macro player_days(spans, played, wanted) as table
    with wanted_days as (
        select * from query_table(wanted)
        where player is not null
    ),

    followed as (
        select distinct
            pool,
            player
        from wanted_days
    ),

    all_sides as (
        select
            *,
            unnest([1, -1]) as side,
            unnest([white_player, black_player]) as player
        from query_table(played)
    ),

    weighed as (
        select
            game.*,
            people.player is not null as is_followed,
            least(game.known_on, span.last_day) as counts_on,
            case
                when counts_on >= span.from_day then counts_on
                when counts_on > span.last_day - form_days() then span.from_day - 1
                else greatest(counts_on, span.from_day - form_days() - 1)
            end as row_day,
            weight_of_day(counts_on, span.from_day) as weight
        from all_sides as game
        left join followed as people on game.pool = people.pool and game.player = people.player
        inner join query_table(spans) as span on game.pool = span.pool
        where people.player is not null or game.player > 0
    ),

    sides as (
        select
            pool,
            player,
            row_day as day,
            is_followed,
            case when side = 1 then white_elo else black_elo end as rating,
            weight,
            weight * is_fast(speed)::integer as fast_weight,
            is_dated::integer as form_weight,
            side * (black_elo - white_elo) as deficit,
            side * (white_score - usual_score(white_elo, black_elo)) as surplus,
            (white_score = 0.5)::integer - usual_draws(white_elo, black_elo) as draw_surplus
        from weighed
        union all by name
        select
            *,
            true as is_followed
        from wanted_days
    )

    select
        pool,
        player,
        day,
        bool_or(is_followed) as is_followed,
        bool_or(weight is null) as is_wanted,
        sum(weight) as games,
        sum(weight * rating) as ratings,
        sum(weight * deficit) as deficit,
        sum(weight * surplus) as surplus,
        sum(weight * draw_surplus) as draw_surplus,
        sum(fast_weight) as fast_games,
        sum(fast_weight * surplus) as fast_surplus,
        sum(fast_weight * draw_surplus) as fast_draw_surplus,
        sum(form_weight::double) as form_games,
        sum(form_weight * surplus) as form_surplus
    from sides
    group by pool, player, day;
