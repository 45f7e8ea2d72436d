-- Copies of one game become one row: the best-informed copy leads, and the others fill its gaps.
create or replace temp table copies as
select
    * exclude (link),
    -1 as arrival
from games
where game_key in (select repeated_keys.game_key from repeated_keys)
union all by name
select * from arrivals
where game_key in (select repeated_keys.game_key from repeated_keys);

create or replace temp table merged as
with stored as (
    select
        game_key,
        source,
        added_at,
        detail,
        ended_at,
        pool,
        white_elo,
        black_elo
    from copies
    where arrival < 0
),

compared as (
    select
        copies.game_key,
        copies.arrival,
        copies.white_elo != stored.white_elo or copies.black_elo != stored.black_elo as is_rerated,
        -- A file that was edited, or is read under another pool, corrects what it gave before.
        copies.source = stored.source and copies.added_at > stored.added_at
        and copies.arrival = min(copies.arrival) over (partition by copies.game_key)
        and (copies.pool != stored.pool or is_rerated) as is_correction,
        stored.game_key is null or copies.detail & ~stored.detail != 0 or copies.ended_at < stored.ended_at
        or count(*) over (partition by copies.game_key, copies.arrival) > 1 as adds_something
    from copies
    left join stored on copies.game_key = stored.game_key
    where copies.arrival >= 0
),

ranked as (
    select
        copies.*,
        row_number() over (
            partition by copies.game_key
            order by copies.detail desc, copies.ended_at asc, compared.is_correction desc, copies.arrival asc
        ) as preference
    from copies
    left join compared on copies.arrival = compared.arrival and compared.is_correction
    where copies.game_key in (
            select useful.game_key from compared as useful
            where useful.is_correction or useful.adds_something
        )
)

select
    game_key,
    bit_or(detail) as detail,
    min(added_at) as added_at,
    -- What was wrong with a copy that had no result is not wrong with the finished game.
    arg_min(set_aside, preference) filter (where white_score is not null or preference = 1) as set_aside,
    arg_min(columns(* exclude (game_key, detail, added_at, set_aside, arrival, preference)), preference)
from ranked
group by game_key;

delete from games
where game_key in (select merged.game_key from merged);

insert into games by name
select * from merged;
