-- Where each game was played, and keys for the groups of tags that few games differ in.
create or replace temp view raw_games as
with addresses as (
    select
        *,
        case when plies != -1 then concat(link, ' ', site) end as address
    from raw_tags
),

origins as (
    select
        * replace (case when plies = -1 then 'lichess.org' else site end as site),
        case
            when plies = -1 then right(site, 8)
            when contains(address, 'lichess.org/') then nullif(regexp_extract(
                    regexp_replace(address, '/(analysis|training|practice|streamer|tournament)\b', '/', 'g'),
                    'lichess\.org/([A-Za-z0-9]{8})([A-Za-z0-9]{4})?(/white|/black)?([ #?]|$)', 1
                ), '')
        end as lichess_id,
        case when contains(address, '/') then nullif(regexp_replace(regexp_extract(
                    address,
                    'chess\.com/(analysis/)?(game/live|game/daily|live/game|daily/game|game)/\d+'
                    || '|lichess\.org/(broadcast/[^/ ]+/[^/ ]+|study)/\w{8}/\w{8}'
                    || '|chesstempo\.com/game-database/game/\d+'
                ), '(broadcast/[^/]+/[^/]+|study)/|analysis/|game/|live/', '', 'g'), '')
        end as site_id,
        case
            when contains(link, 'lichess.org/broadcast/') then null  -- relayed, with FIDE ratings
            when lichess_id is not null then 'lichess'
            when starts_with(site_id, 'chess.com') then 'chesscom'
            -- Tournaments held on Chess.com and listed under real names carry FIDE ratings.
            when site_id is null and contains(lower(site), 'chess.com')
                and regexp_full_match(
                    lower(trim(site)), '(https?://)?(www\.)?chess\.com(/.*| iphone| android)?'
                )
                and (
                    end_time is not null
                    or regexp_matches(event, '(?i)^(live chess|let.*s play)')
                    or (white_fide_id is null and not regexp_matches(concat(white, black), '[ ,]'))
                ) then 'chesscom'
        end as origin
    from addresses
)

select
    *,
    hash(source_number, date, utc_date, end_date, event_date) as dates_key,
    hash(
        event, site, origin, result, ending, remark, time_control, speed, rated, termination, variant, fen,
        white_title, black_title, white_type, black_type
    ) as setting_key
from origins;
