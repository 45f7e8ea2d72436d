-- The games are made a part at a time, because DuckDB holds a wide aggregate in memory.
create or replace temp view standing_records as
select
    lifted_records.* replace (placed.first_added_at as added_at),
    placed.* exclude (handle, first_added_at)
from lifted_records
inner join placed using (handle)
where placed.stands and placed.game % getvariable('parts') = getvariable('part');

-- The best informed record leads, and the others fill its gaps, unless their ratings are of another system.
create or replace temp table merged as
with wholes as (
    select
        game,
        count(*) > 1 as has_several,
        min(added_at) as first_added_at,
        max(coalesce(plies, 0)) filter (where not is_overruled) as most_plies,
        max(white_score) filter (where not is_overruled) as highest_score,
        min(white_score) filter (where not is_overruled) as lowest_score,
        arg_min(pool, preference) as leading_pool
    from standing_records
    group by game
),

informants as (
    select
        standing_records.* replace (
            has_several as has_copies,
            first_added_at as added_at,
            -- These describe the leading record's own ratings.
            case when preference = 1 then stated_after end as stated_after,
            case when preference = 1 then owner end as owner,
            case
                when lowest_score != highest_score then 'sources disagree'
                -- What was wrong with a lesser record is not wrong with the game.
                when set_aside = 'unplayed' and coalesce(plies, 0) < most_plies then null
                when set_aside = 'unreadable result' and highest_score is not null then null
                else set_aside
            end as set_aside
        )
    from standing_records
    inner join wholes using (game)
    where not is_overruled and (pool = leading_pool or pool_basis is distinct from 'shown')
)

select
    game,
    arg_min(columns(lambda name: name in getvariable('game_columns')), preference)
from informants
group by game;

insert into games by name
select * exclude (game) replace (checksum_of(merged) as checksum, coalesce(stated_speed, speed) as speed)
from merged;

insert into copies by name
select columns(lambda name: name in getvariable('copy_columns'))
from (
    select standing_records.* replace (merged.game_key as game_key, true as has_copies)
    from standing_records
    inner join merged on standing_records.game = merged.game
    where merged.has_copies
);

insert into merged_keys
select game_key from merged
where game_key < 0;
