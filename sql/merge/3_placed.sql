-- One row per lifted record, with the game it belongs to and its place among that game's records.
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

numbered_sources as (
    select
        source,
        finished,
        row_number() over (order by source) as source_number,
        source in (
            select current_sources.source from current_sources
            where current_sources.is_feed
        ) as is_fed
    from sources
),

grouped as materialized (
    select
        handle,
        coalesce(numbered_sources.source_number, 0) as source_number,
        content,
        record,
        added_at,
        ended_at,
        coalesce(joined.game, members.twins) as game,
        -- A later reading overrules an earlier one, and so does a game that a site sends again.
        2 * coalesce(reading, 0) + (is_fed is true and former_key is null)::integer as edition,
        -- Until a reading has ended, a record without an id may yet find a better partner in it.
        game_key < 0 and site_key is null and finished is false as is_in_doubt,
        information_in(lifted_records) as information
    from lifted_records
    inner join members using (handle)
    left join numbered_sources using (source)
    left join joined using (twins)
),

editions as (
    select
        game,
        source_number,
        max(edition) as latest,
        min(added_at) as first_added_at
    from grouped
    group by game, source_number
)

select
    handle,
    game,
    first_added_at,
    edition < latest as is_overruled,
    not is_overruled or is_in_doubt as stands,
    row_number() over (
        partition by game
        order by is_overruled, -information, ended_at, content, source_number, record
    ) as preference
from grouped
inner join editions using (game, source_number);
