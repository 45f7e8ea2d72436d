-- Each distinct combination of event, result, time control and the like is read once.
create or replace temp table batch_settings as
with combinations as (
    select distinct on (setting_key)
        setting_key,
        event,
        site,
        origin,
        result,
        ending,
        remark,
        time_control,
        speed,
        rated,
        termination,
        variant,
        fen,
        white_title,
        black_title,
        white_type,
        black_type
    from raw_games
),

tidied as (
    select
        setting_key,
        remark,
        coalesce(origin, case
            when regexp_matches(
                    event,
                    '(?i)^(rated|casual) ' || lichess_speeds() || ' (game|tournament)'
                )
                then 'lichess'
            when regexp_matches(event, '^FICS (un)?rated \w+ game') then 'fics'
        end) as origin,
        tidy(event) as event,
        tidy(site) as site,
        tidy(time_control) as time_control,
        tidy(termination) as termination,
        nullif(tidy(white_title), '-') as white_title,
        nullif(tidy(black_title), '-') as black_title,
        result_code(coalesce(nullif(tidy(result), '*'), ending)) as result,
        keyword(speed) as speed,
        keyword(rated) as rated,
        keyword(tidy(variant)) as variant,
        tidy(fen) as fen,
        lower(concat_ws(' ', white_title, black_title, white_type, black_type)) as kinds
    from combinations
),

judged as (
    select
        *,
        coalesce(
            is_unplayed_result(result) or says_unplayed(termination) or says_unplayed(remark)
            -- On Lichess this means that a player never made a first move.
            or (origin = 'lichess' and termination = 'Abandoned'),
            false
        ) as is_unplayed,
        case when not is_unplayed then score_of(result) end as white_score
    from tidied
)

select
    setting_key,
    origin,
    event,
    site,
    time_control,
    termination,
    white_title,
    black_title,
    white_score,
    coalesce(
        origin || ' ' || case origin
            when 'lichess' then coalesce(speed, lichess_speed(event, time_control))
            when 'chesscom' then coalesce(speed, chesscom_speed(event, time_control))
            else lower(split_part(event, ' ', 3))
        end,
        getvariable('given_pool')::varchar,
        'otb'
    ) as pool,
    case
        when is_unplayed then 'unplayed'
        when white_score is null and result not in ('*', '', '-', 'na', 'n/a') then 'unreadable result'
        when variant not in ('standard', 'chess', 'normal', 'classical', 'standard chess')
            or not starts_with(fen, 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq')
            then 'variant or set-up position'
        when regexp_matches(kinds, '\b(bot|program|computer|yes)\b')
            or regexp_matches(event, '^(CCRL|CEGT|TCEC)\b')
            or (origin = 'chesscom' and regexp_matches(event, '(?i)\bvs\.? (bot|computer|coach)'))
            then 'engine or bot'
        when rated in ('false', 'f', '0', 'no', 'n', 'casual', 'unrated')
            or (origin is not null and regexp_matches(event, '(?i)^(casual |fics unrated )'))
            then 'casual'
    end as set_aside
from judged;
