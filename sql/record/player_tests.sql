-- The variance of a game's score at this expectation, if no game were drawn.
create or replace macro score_spread(expected) as expected * (1 - expected);

-- The two-sided p-value of a surplus of game points. Scores move by halves, so a quarter is taken off first.
create or replace macro surplus_p_value(surplus, variance) as
2 * normal_tail(greatest(0, abs(surplus) - 0.25) / sqrt(greatest(variance, 1e-9)));

-- Each part's score is tested against its expectation. An opening, an hour or the like must also stand out,
-- in the same direction, from the player's other games at the same speeds. Otherwise every opening of an
-- improving player would be a strength, and every year with much blitz a slump.
create or replace view player_tests as
with cells as (
    select
        pool,
        breakdown,
        part,
        speed,
        count(*) as games,
        sum(score - expected_with_colour) as surplus,
        sum((score - expected_with_colour) ** 2) as squares,
        sum(score_spread(expected_with_colour)) as spread,
        -- How far the expected points move if White's move is worth 12 rating points more than is usual.
        sum(sign(colour_advantage) * gap_logit(12) * score_spread(expected_with_colour)) as colour_doubt
    from player_parts
    group by pool, breakdown, part, speed
),

beside_their_speed as (
    select
        *,
        -- Draws narrow the scores' spread. The 1s keep a short run of draws from narrowing it to nothing.
        (sum(squares) over same_speed + 1) / (sum(spread) over same_speed + 1) as narrowing,
        games / sum(games) over same_speed as share,
        surplus - share * sum(surplus) over same_speed as contrast,
        (1 - share) ** 2 * spread + share ** 2 * (sum(spread) over same_speed - spread) as contrast_spread,
        colour_doubt - share * sum(colour_doubt) over same_speed as contrast_doubt
    from cells
    window same_speed as (partition by pool, breakdown, speed)
),

parts as (
    select
        pool,
        breakdown,
        part,
        case when breakdown in ('all', 'speed') then breakdown else 'details' end as family,
        sum(games) as games,
        sum(spread) as spread,
        min(share) < 1 as has_rest,
        sum(surplus) * sum(contrast) > 0 as is_one_way,
        surplus_p_value(sum(surplus), sum(narrowing * spread) + sum(colour_doubt) ** 2) as from_expected,
        surplus_p_value(sum(contrast), sum(narrowing * contrast_spread) + sum(contrast_doubt) ** 2)
            as from_rest
    from beside_their_speed
    group by pool, breakdown, part
)

select
    pool,
    breakdown,
    part,
    family,
    case
        when family != 'details' then from_expected
        when is_one_way then greatest(from_expected, from_rest)
        else 1
    end as p_value
from parts
-- With fewer games, or ones so lopsided, the normal curve is no guide.
where
    games >= case when family = 'details' then 20 else 10 end
    and spread >= 1.5
    and (has_rest or family != 'details');
comment on view player_tests is
'Internal. One row per part of player_record with games enough to test, and its p-value taken alone.';
