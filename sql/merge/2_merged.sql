-- One row per lifted record that still stands, with the game it belongs to.
create or replace temp table placed as
with recursive reach as (
    select
        twins,
        partner as game
    from matches
    where partner < twins
    union
    select
        matches.partner,
        reach.game
    from reach
    inner join matches on reach.twins = matches.twins
    where reach.game < matches.partner
),

joined as (
    select
        twins,
        min(game) as game
    from reach
    group by twins
),

grouped as (
    select
        lifted_records.*,
        coalesce(joined.game, members.twins) as game,
        members.content
    from lifted_records
    inner join members using (handle)
    left join joined using (twins)
),

-- A later reading overrules an earlier one, and so does a game that a site sends again.
judged as (
    select
        grouped.* replace (min(added_at) over (partition by game, source) as added_at),
        reading < max(reading) over (partition by game, source)
        or (
            source in (select current_sources.source from current_sources where current_sources.is_feed)
            and former_key is not null
            and bool_or(former_key is null) over (partition by game, source, site_key)
        ) as is_overruled
    from grouped
)

select
    *,
    -- Until a reading has ended, a record without an id may yet find a better partner in it.
    not is_overruled or (
        game_key < 0 and site_key is null and source not in (
            select sources.source from sources
            where sources.finished
        )
    ) as stands,
    row_number() over (
        partition by game
        order by
            is_overruled asc, white_score is null, white_elo + black_elo is null, is_playing_site desc,
            list_position(['shown', 'given', 'default'], pool_basis), reading > 0,
            stated_after is false, plies desc nulls last,
            played_on is null, ended_at asc nulls last, white_fide_id is null,
            length(concat(white, black)) desc, content asc, source asc, record asc
    ) as preference
from judged;

-- The best informed record leads, and the others fill its gaps, unless their ratings are of another system.
create or replace temp table merged as
with standing as (
    select
        *,
        count(*) over games > 1 as has_several,
        min(added_at) over games as first_added_at,
        max(coalesce(plies, 0)) filter (where not is_overruled) over games as most_plies,
        max(white_score) filter (where not is_overruled) over games as highest_score,
        min(white_score) filter (where not is_overruled) over games as lowest_score,
        arg_min(pool, preference) over games as leading_pool
    from placed
    where stands
    window games as (partition by game)
),

informants as (
    select
        * replace (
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
    from standing
    where not is_overruled and (pool = leading_pool or pool_basis is distinct from 'shown' or preference = 1)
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
    select placed.* replace (merged.game_key as game_key, true as has_copies)
    from placed
    inner join merged on placed.game = merged.game
    where placed.stands and merged.has_copies
);
