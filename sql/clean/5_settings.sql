-- One row per distinct setting (an event, a site and a time control), with the speed it has over the board.
create or replace temp table batch_settings as
with words as (
    select
        * exclude (event, place, time_control, event_type),
        tidy(event) as event,
        tidy(place) as place,
        tidy(time_control) as time_control,
        keyword(speed) as named_speed,
        lower(trim(event)) as event_words,
        strip_accents(lower(concat_ws(' ', broadcast, event, event_type))) as description,
        coalesce(ends_with(trim(place), ' INT'), false) as is_internet,
        -- ICC and Playchess write the control in the event: 'ICC 5 0', 'Rated game, 3 min'.
        lower(coalesce(time_control, regexp_replace(
            regexp_extract(event, '^ICC.* \(?\d+ \d+|ated game, \d+ ?m.*'), '^ICC.* \(?(\d+) (\d+)', '\1|\2'
        ))) as control
    from (
        select distinct on (setting_key)
            columns(
                '^(setting_key|source_number|event(_type)?|place|link_host|time_control|speed|broadcast|pool'
                || '|table_fields|rated_after|address_kind|site_is_address|has_.*)$'
            )
        from raw_games
    )
),

numbers as (
    select
        *,
        try_cast(regexp_extract(control, '(\d+(\.\d+)?) ?h', 1) as double) as hours,
        try_cast(regexp_extract(control, '(\d+(\.\d+)?) ?(m(in|n|\b)|[''’|])', 1) as double) as minutes,
        try_cast(regexp_extract(control, '^(?:g/?|\d+/)?(\d+(\.\d+)?)', 1) as double) as base,
        coalesce(try_cast(regexp_extract(
            regexp_extract(control, '[+|] ?\d+(\.\d+)? ?($|[:;,])|[^\d.]\d+ ?[s"”]'), '\d+(\.\d+)?'
        ) as double), 0) as increment,
        regexp_matches(control, '^1/\d{5,}$|day') as has_days,
        -- Of 'Rapid & Blitz, blitz day 1', the last word for a speed counts.
        regexp_extract(
            regexp_replace(description, '(grand|cedar) rapids|rapid city', ' '),
            '.*(?:(blitz|bullet|lightning|armageddon|relampago|(?:^| )lampo|snelschaak|potezn'
            || '|błyskaw|blesk|villam|yıldırım|блиц|\b[35]'')'
            || '|(rapid|schnell|\bactiv[eo]\b|\bquick|semi-?lampo|szybk|pospesen|ubrzan'
            || '|hızlı|быстр|рапид|\b[12]5''|\bg/?[123][05]\b|\btb\b|tie-?break|play-?off))',
            ['blitz', 'rapid']
        ) as speed_words
    from words
),

lengths as (
    select
        *,
        coalesce(3600 * hours + 60 * minutes, 3600 * hours, 60 * minutes) as named_seconds,
        -- Servers count 40 moves.
        case
            when has_days or control = '-' or event_words like 'let%s play%' then 'infinity'::double
            else coalesce(named_seconds, base) + 40 * increment
        end as server_seconds,
        -- FIDE counts 60. Away from a server, people write 90+30 for minutes. 60 and 120 could be either.
        case
            when has_days then null
            when named_seconds is not null then named_seconds
            when base in (60, 120) and increment < 3 then case when increment > 0 then base end
            when base < 180 then 60 * base
            else base
        end + 60 * increment as board_seconds
    from numbers
)

select
    * exclude (hours, minutes, base, increment, has_days, speed_words, named_seconds, board_seconds, control),
    case
        when named_speed in ('classical', 'rapid', 'blitz', 'online', 'exhibition') then named_speed
        when named_speed in ('bullet', 'ultrabullet') then 'blitz'
        when
            is_internet or regexp_matches(lower(concat(place, ' ', event)), '^internet|\bonline\b')
            then 'online'
        when board_seconds <= 600 then 'blitz'
        when board_seconds < 3600 then 'rapid'
        when board_seconds >= 3600 then 'classical'
        when regexp_matches(
                description, '\bsim(ul|ulta\w*)?\b|blindfold|amber.*blind|ciega|exhib|вслепую|сеанс'
            )
            then 'exhibition'
        when speed_words['blitz'] != '' then 'blitz'
        when speed_words['rapid'] != '' then 'rapid'
    end as board_speed
from lengths;
