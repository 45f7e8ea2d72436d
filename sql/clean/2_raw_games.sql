-- Few games of a batch differ in their event or their ending, so steps 3 to 6 read each distinct value once.
-- This view gives the keys under which step 7 looks them up.
create or replace temp view raw_games as
with addresses as (
    select
        *,
        case when plies is distinct from -1 then concat(link, ' ', site) end as address,
        -- An address differs from game to game, but its host does not.
        case
            when plies = -1 then 'lichess.org'
            when contains(site, '://') then split_part(site, '/', 3)
            else site
        end as place,
        case when contains(link, '://') then split_part(link, '/', 3) else split_part(link, '/', 1) end
            as link_host,
        -- Chess.com names the winner, as in 'pebblefox won on time'.
        case when contains(termination, ' won ') then split_part(termination, ' won ', 2) else termination end
            as manner
    from raw_tags
)

select
    *,
    hash(
        source_number, event, place, link_host, time_control, speed, event_type, broadcast, pool, table_fields
    ) as setting_key,
    hash(result, ending, remark, manner, variant, rated, white_type, black_type, set_aside) as ending_key
from addresses;
