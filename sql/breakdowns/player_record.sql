create or replace view player_record as
with recursive player_games as (
    select
        pool,
        year,
        is_chosen_player(white, white_fide_id) as is_white,
        case when is_white then 'white' else 'black' end as colour,
        case when is_white then white_score else 1 - white_score end as score,
        case when is_white then expected_score else 1 - expected_score end as expected,
        case when is_white then white_elo else black_elo end as rating,
        case when is_white then black_elo else white_elo end as opponent
    from rated_games
    where getvariable('player_names') is not null
),

parts as materialized (
    select
        *,
        unnest(['all', 'colour', 'year']) as breakdown,
        unnest(['all', colour, coalesce(year::varchar, 'undated')]) as part
    from player_games
),

totals as materialized (
    select
        pool,
        breakdown,
        part,
        count(*) as games,
        count(*) filter (where score = 1) as wins,
        count(*) filter (where score = 0.5) as draws,
        count(*) filter (where score = 0) as losses,
        avg(expected) as expected_score,
        avg(rating) as mean_rating,
        avg(opponent) as mean_opponent
    from parts
    group by pool, breakdown, part
),

-- The rating at which Elo expects the score that was made. A clean sweep either way has none.
performances as (
    select
        pool,
        part,
        0 as step,
        mean_opponent as performance,
        100::double as movement
    from totals
    where wins < games and losses < games
    union all
    select
        pool,
        part,
        step + 1,
        performance + greatest(-200, least(200, surplus / gap_logit(weight))),
        abs(surplus / gap_logit(weight))
    from (
        select
            pool,
            part,
            step,
            performance,
            sum(score - expected_score(performance, opponent)) as surplus,
            sum(expected_score(performance, opponent) * expected_score(opponent, performance)) as weight
        from performances
        inner join parts using (pool, part)
        where step < 50 and movement > 0.01
        group by pool, part, step, performance
    )
)

select
    totals.*,
    mean_score(totals.wins, totals.draws, totals.games) as score,
    score_bound(totals.wins, totals.draws, totals.games, -1) as low,
    score_bound(totals.wins, totals.draws, totals.games, 1) as high,
    score - totals.expected_score as difference,
    case
        when low > totals.expected_score then 'above'
        when high < totals.expected_score then 'below'
        else 'level'
    end as standing,
    performances.performance
from totals
left join performances
    on totals.pool = performances.pool and totals.part = performances.part and performances.movement <= 0.01
order by totals.pool, totals.breakdown, totals.part != 'white', totals.part;
comment on view player_record is
'One row per pool and part (all, a colour, a year) of the games of the player in player_names.';
