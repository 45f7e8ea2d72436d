-- The domain of an address, or else the name of a site, as the view `platforms` lists them.
create or replace temp macro site_name(site) as
regexp_replace(lower(trim(site)), '^(?:.*[^a-z0-9-])?([a-z0-9-]+\.(?:com|org|net|io|de|ru|fr|es|pl|eu))\b.*', '\1');

-- One row per distinct event, site and time control: the platform that they point to, and the speed.
create or replace temp table batch_settings as
with combinations as (
    select distinct on (setting_key)
        setting_key,
        source_number,
        event,
        place,
        link_host,
        time_control,
        speed,
        event_type,
        broadcast,
        pool,
        table_fields
    from raw_games
),

words as materialized (
    select
        setting_key,
        tidy(event) as event,
        tidy(place) as place,
        tidy(time_control) as time_control,
        tidy(pool) as named_pool,
        given_pool,
        keyword(speed) as named_speed,
        lower(trim(event)) as event_words,
        strip_accents(lower(concat_ws(' ', broadcast, event, event_type))) as description,
        site_name(place) as site_name,
        site_name(link_host) as link_name,
        coalesce(ends_with(trim(place), ' INT'), false) as is_internet,
        string_split(table_fields, ' ') as fields
    from combinations
    inner join batch_sources using (source_number)
),

-- A link tells more than a site's name, and that more than an event's or a table's columns.
recognised as (
    select distinct on (setting_key)
        words.*,
        platforms.* exclude (title, sites, events, table_fields, credits),
        coalesce(list_contains(sites, site_name), false) as is_at_site,
        coalesce(
            split_part(named_pool, ' ', 1) = platform or list_has_all(fields, platforms.table_fields)
            or list_bool_or(list_transform(events, lambda start: starts_with(event_words, start))), false
        ) as is_certain
    from words
    left join platforms
        on platform != 'otb' and case
            when named_pool is not null then split_part(named_pool, ' ', 1) = platform
            else list_contains(sites, link_name) or list_contains(sites, site_name)
                or list_has_all(fields, platforms.table_fields)
                or list_bool_or(list_transform(events, lambda start: starts_with(event_words, start)))
        end
    order by
        list_contains(sites, link_name) desc nulls last, list_contains(sites, site_name) desc nulls last, platform
),

controls as (
    select
        *,
        -- ICC and Playchess write the control in the event: 'ICC 5 0', 'Rated game, 3 min'.
        coalesce(lower(time_control), case when platform is not null then regexp_replace(
            regexp_extract(event_words, '^icc.* \(?(\d+ \d+)|(\d+ ?m(in|\b).*)'), '^icc.* \(?(\d+) (\d+)', '\1|\2'
        ) end) as control,
        -- The word in 'Rated Blitz game', 'FICS rated standard game' and ' Bullet tournament '.
        regexp_extract(
            event_words, '^(?:f?ics )?(?:(?:un)?rated |casual )?(\w+)(?: (?:game|match|tournament|swiss)\b|$)', 1
        ) as event_kind
    from recognised
),

numbers as (
    select
        *,
        try_cast(regexp_extract(control, '(\d+(\.\d+)?) ?h', 1) as double) as hours,
        try_cast(regexp_extract(control, '(\d+(\.\d+)?) ?(m(in|n|\b)|[''’|])', 1) as double) as minutes,
        try_cast(regexp_extract(control, '^(?:g/?|\d+/)?(\d+(\.\d+)?)', 1) as double) as base,
        coalesce(try_cast(nullif(ltrim(regexp_extract(
            control, '[+|] ?\d+(\.\d+)? ?($|[:;,])|[^\d.]\d+ ?[s"”]'
        ).regexp_extract('\d+(\.\d+)?')), '') as double), 0) as increment,
        regexp_matches(control, '^1/\d{5,}$|day') as has_days
    from controls
),

lengths as (
    select
        *,
        case when hours is not null or minutes is not null then coalesce(3600 * hours, 0) + coalesce(60 * minutes, 0) end
            as named_seconds,
        case
            when has_days or control = '-' or event_words like 'let%s play%' then 'infinity'::double
            else coalesce(named_seconds, base) + 40 * increment
        end as server_seconds,
        -- Away from a server, people write 90+30 and 3+2 for minutes. 60 and 120 could be either.
        case
            when has_days then null
            when named_seconds is not null then named_seconds
            when base in (60, 120) and increment < 3 then case when increment > 0 then base end
            when base < 180 then 60 * base
            else base
        end + 60 * increment as board_seconds
    from numbers
),

speeds_named as (
    select
        *,
        case
            when named_pool is not null then nullif(split_part(named_pool, ' ', 2), '')
            when list_contains(speeds, named_speed) then named_speed
            when list_contains(speeds, event_kind) then event_kind
            when len(speeds) = 1 then speeds[1]
        end as sure_speed,
        -- Of 'Rapid & Blitz, blitz day 1', the last word for a speed counts.
        regexp_extract(
            regexp_replace(description, '(grand|cedar) rapids|rapid city|semi-?lampo', ' '),
            '.*(?:(blitz|bullet|lightning|armageddon|relampago|\blampo|snelschaak|potezn|błyskaw|blesk|villam'
            || '|yıldırım|блиц|\b[35]'')|(rapid|schnell|\bactiv[eo]\b|\bquick|szybk|pospesen|ubrzan|hızlı|быстр|рапид'
            || '|\b[12]5''|\bg/?[123][05]\b|\btb\b|tie-?break|play-?off))',
            ['blitz', 'rapid']
        ) as speed_words
    from lengths
)

select
    setting_key,
    event,
    place,
    time_control,
    platform,
    rates_after_game,
    tags_rating_change,
    limits_since,
    is_certain and not is_internet or not has_handles as is_certain,
    is_at_site,
    is_internet,
    coalesce(sure_speed, speeds[1 + len(list_filter(limits, lambda bound: server_seconds >= bound))
        + case when server_seconds is not null then 0 end], 'unknown') as server_speed,
    coalesce(sure_speed, speeds[1 + len(list_filter(earlier_limits, lambda bound: server_seconds >= bound))
        + case when server_seconds is not null then 0 end], 'unknown') as earlier_speed,
    platform || ' ' || server_speed as server_pool,
    platform || ' ' || earlier_speed as earlier_pool,
    case
        when named_speed in ('classical', 'rapid', 'blitz', 'online', 'exhibition') then named_speed
        when named_speed in ('bullet', 'ultrabullet') then 'blitz'
        when is_internet or site_name like 'internet%' or regexp_matches(concat(site_name, ' ', description), '\bonline\b')
            then 'online'
        when board_seconds <= 600 then 'blitz'
        when board_seconds < 3600 then 'rapid'
        when board_seconds >= 3600 then 'classical'
        when regexp_matches(description, '\bsim(ul|ulta\w*)?\b|blindfold|amber.*blind|a (la )?ciega|exhib|вслепую|сеанс')
            then 'exhibition'
        when speed_words['blitz'] != '' then 'blitz'
        when speed_words['rapid'] != '' or contains(description, 'semilampo') then 'rapid'
    end as board_speed,
    nullif(named_pool, 'other') as named_pool,
    given_pool,
    regexp_extract(given_pool, ' ((?:ultra)?bullet|lightning|blitz|rapid|classical|standard|slow|daily|correspondence)$', 1).nullif('') as given_speed,
    case when platform is null and regexp_matches(site_name, '^\S+\.[a-z]{2,3}$') and not is_internet then site_name end
        as unknown_server,
    fields is not null as is_table,
    coalesce(named_pool is null and list_contains(fields, 'white_fide_id'), false) as has_fide_columns,
    coalesce(list_contains(fields, 'expected_score'), false) as is_rebuilt_export,
    tags_rating_change and coalesce(list_has_any(fields, ['white_rating_diff', 'black_rating_diff']), true)
        as needs_rating_change,
    case
        when regexp_matches(event_words, '^(f?ics )?rated ') then true
        when regexp_matches(event_words, '^(casual|(f?ics )?unrated) |^icc .* u$') then false
    end as event_says_rated,
    regexp_matches(event_kind, '^(atomic|horde|suicide|losers|wild|giveaway)$') or regexp_matches(
        description,
        'chess ?960|\b960\b|\b9lx\b|fischer ?random|\bfreestyle (chess|gst|grand slam)|crazyhouse|bughouse|antichess'
        || '|racing ?kings|king ?of ?the ?hill|(three|3)[- ]?check|odds chess|\b(atomic|horde) (arena|shield|swiss)'
    ) as names_variant,
    regexp_matches(description, '^(ccrl|cegt|ccc\d*|wccc)\b|\btcec\b|computer chess|\bengines? (match|tourn|gauntlet|room)')
    or (platform is not null and regexp_matches(event_words, '\bvs\.? (bot|computer|coach)')) as names_engines
from speeds_named;
