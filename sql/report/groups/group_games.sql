-- The age group of someone who turns this old in the year of the game.
create or replace macro age_group(age) as
case
    when age < 3 or age > 110 then null
    when age <= 12 then '3-12'
    when age <= 15 then '13-15'
    when age <= 18 then '16-18'
    when age <= 25 then '19-25'
    when age <= 49 then '26-49'
    when age <= 64 then '50-64'
    when age >= 65 then '65+'
end;

-- One row per side of each game between two groups. `kind` is federation or age.
-- The row is turned so that the member of the group `slice` stands as White. The first move is counted
-- into the gap: a member with White who leads by 10, where that move is worth 35, has a gap of 45.
create or replace macro group_games(kind) as table
    with described as (
        select
            player,
            federation,
            born
        from players
        where federation is not null or born is not null
    ),

    grouped as (
        select
            rated_games.*,
            rated_games.rating_diff + coalesce(round(elo_fit.white_advantage), 0)::integer as whites_lead,
            case kind
                when 'federation' then [white_person.federation, black_person.federation]
                when 'age'
                    then [
                            age_group(rated_games.year - white_person.born),
                            age_group(rated_games.year - black_person.born)
                        ]
                else error('Players are grouped by federation or by age.')
            end as both_groups
        from rated_games
        inner join described as white_person on rated_games.white_player = white_person.player
        inner join described as black_person on rated_games.black_player = black_person.player
        left join elo_fit on rated_games.pool = elo_fit.pool
    )

    select
        pool,
        unnest(both_groups) as slice,
        unnest([white_player, black_player]) as white_player,
        unnest([grouped.black_player, grouped.white_player]) as black_player,
        unnest([whites_lead, -whites_lead]) as rating_diff,
        unnest([white_score, 1 - white_score]) as white_score
    from grouped
    where both_groups[1] != both_groups[2];
