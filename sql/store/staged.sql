-- Left to itself, DuckDB takes the raw tags for the small side of these joins, and hoists the macros'
-- slow branches out of their conditions.
set disabled_optimizers = 'join_order,build_side_probe_side,common_subexpressions';

-- The batch, cleaned, with the key that says which game each row is. docs/schema.md gives the rules.
create or replace temp table staged as
with described as (
    select
        *,
        if(lichess_id is null, concat(year, '|', (2 * white_score)::integer, '|', fingerprint), null) as play,
        -- Chess.com dates a game in the downloader's time zone, so the clock stands in for the date.
        if(plies < 50, concat(play, '|', coalesce(ended_at::time::varchar, played_on::varchar), '|'), null)
            as play_and_day,
        known_by = 'short' and (is_unordered(white) or is_unordered(black)) as hides_surname
    from cleaned
),

paired as (
    select
        *,
        case
            when play_and_day is null then null
            -- Chess.com's members can change their names between two downloads.
            when ended_at is not null and white_elo is not null then concat(white_elo, '|', black_elo)
            when white is null or black is null or (known_by = 'row' and played_on is null)
                then concat(surnames(white, black), '|', white_elo, '|', black_elo, '|', event, '|', round)
            else surnames(white, black)
        end as pairing
    from described
)

select
    white,
    black,
    white_elo,
    black_elo,
    white_score,
    year,
    played_on,
    event,
    case when origin is null then 'classical' else split_part(pool, ' ', 2) end as speed,
    pool,
    site,
    round,
    eco,
    time_control,
    termination,
    white_title,
    black_title,
    white_fide_id,
    black_fide_id,
    plies,
    set_aside,
    ended_at,
    case when ended_at is not null then end_day is null end as end_date_is_local,
    url,
    case known_by
        when 'lichess id' then encode(lichess_id)::bit::bigint
        when 'site id' then stable_key(site_id)
        when 'moves' then stable_key(play)
        else stable_key(play_and_day || pairing)
    end as game_key,
    if(site_id is not null, stable_key(site_id), null) as site_key,
    if(hides_surname, key_without(' \S+$', play_and_day, white, black), null) as surname_first_key,
    if(hides_surname, key_without('^\S+ ', play_and_day, white, black), null) as surname_last_key,
    if(lichess_id is not null, utc_day, null) as lichess_day,
    -- What this copy knows, weightiest first. Of two copies of a game, the higher number leads.
    (
        (white_score is not null)::integer * 2048 + (white_elo + black_elo is not null)::integer * 1024
        + (known_by != 'site id')::integer * 512 + (origin is not null)::integer * 256
        + (ended_at is not null and end_day is not null)::integer * 128 + (ended_at is not null)::integer * 64
        + (white_elo is not null)::integer * 32 + (black_elo is not null)::integer * 16
        + (set_aside is not null)::integer * 8 + (played_on is not null)::integer * 4
        + (white_fide_id is not null)::integer * 2 + (site_id is not null)::integer
    )::smallint as detail,
    source_number,
    record,
    known_by = 'row' as is_moveless,
    coalesce(is_ambiguous, false) as has_ambiguous_date
from paired;

reset disabled_optimizers;
