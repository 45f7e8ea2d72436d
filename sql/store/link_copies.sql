-- Copies of one game can have different keys: an unfinished copy goes by its site's id, and a name
-- without a comma hides its surname. Each such key gives way to the fuller copy's.
create or replace temp table key_changes as
with stored as not materialized (
    select
        game_key,
        site_key,
        surname_first_key,
        surname_last_key
    from games
    where game_key < 0
),

every_copy as not materialized (
    select * from stored
    union all
    select
        game_key,
        site_key,
        surname_first_key,
        surname_last_key
    from staged
),

other_keys as materialized (
    select
        game_key,
        unnest([site_key, surname_first_key, surname_last_key]) as other_key,
        unnest([true, false, false]) as is_site_key
    from every_copy
    where site_key != game_key or surname_first_key is not null
),

links as (
    select * from other_keys
    where other_key in (select staged.game_key from staged)
    union all
    select * from other_keys
    where
        game_key in (select staged.game_key from staged)
        and other_key in (select stored.game_key from stored)
)

select
    case when is_site_key then other_key else game_key end as old_key,
    min(case when is_site_key then game_key else other_key end) as new_key
from links
group by old_key;
