-- A well-known engine, or a name with a version, such as 'Marlin 2.4 64-bit'.
create or replace temp macro is_engine_name(player) as not contains(player, ',') and regexp_matches(
    player,
    '(?i)^(comp |lichess ai level|(deep|x3d) (blue|fritz|junior|thought|shredder)'
    || '|(stockfish|komodo|houdini|rybka|alphazero|lc0|lczero|leela chess zero)( |_\d|$))| v?\d+\.\d|[ _](64-?bit|x64)'
);

-- One row per record of the batch, with its tags read. A column that `games` has too is stored by its name.
create or replace temp view cleaned as
with looked_up as (
    select
        raw.source_number,
        raw.record,
        raw.fingerprint,
        raw.lichess_id,
        raw.owner,
        raw.address,
        raw.fen,
        raw.link,
        raw.site as written_site,
        coalesce(raw.white_rating_diff, raw.black_rating_diff) as rating_change,
        raw.broadcast is not null as is_in_study,
        nullif(raw.plies, -1)::integer as plies,
        coalesce(nullif(greatest(raw.plies, 0), 0), try_cast(raw.ply_count as integer), raw.plies) as plies_played,
        tidy(raw.game_id) as game_id,
        tidy(raw.white) as white,
        tidy(raw.black) as black,
        case when raw.round != '-' then tidy(raw.round) end as round,
        tidy(raw.eco) as eco,
        coalesce(tidy(raw.opening), openings.opening) as opening,
        tidy(raw.termination) as termination,
        case when raw.white_title != '-' then tidy(raw.white_title) end as white_title,
        case when raw.black_title != '-' then tidy(raw.black_title) end as black_title,
        nullif(try_cast(raw.white_fide_id as integer), 0) as white_fide_id,
        nullif(try_cast(raw.black_fide_id as integer), 0) as black_fide_id,
        plausible_rating(white_ratings.number) as white_elo,
        plausible_rating(black_ratings.number) as black_elo,
        coalesce(dates.sure_day, utc_dates.sure_day, end_dates.sure_day, end_times.sure_day) as played_on,
        coalesce(dates.year, utc_dates.year, end_dates.year, end_times.year, event_dates.year) as any_year,
        case
            when dates.sure_day is not null then dates.ambiguous_day
            when played_on is null
                then coalesce(dates.ambiguous_day, utc_dates.ambiguous_day, end_dates.ambiguous_day, end_times.ambiguous_day)
        end as ambiguous_day,
        coalesce(dates.shows_day_first, utc_dates.shows_day_first, end_dates.shows_day_first, end_times.shows_day_first)
            as shows_day_first,
        utc_dates.sure_day as utc_day,
        coalesce(
            utc_dates.day + utc_dates.utc_clock, dates.day + dates.utc_clock,
            coalesce(utc_dates.day, dates.day) + try_cast(raw.utc_time as time)
        ) as started_at,
        coalesce(try_cast(raw.end_date_is_local as boolean), coalesce(end_times.day, end_dates.day) is null)
            as lacks_end_date,
        coalesce(end_times.day, end_dates.day, dates.day, utc_dates.day)
        + coalesce(end_times.utc_clock, end_dates.utc_clock) as ended_at,
        settings.* exclude (setting_key),
        endings.* exclude (ending_key)
    from raw_games as raw
    left join batch_ratings as white_ratings on raw.white_elo = white_ratings.written
    left join batch_ratings as black_ratings on raw.black_elo = black_ratings.written
    left join batch_openings as openings on raw.eco_url = openings.written
    left join batch_dates as dates on raw.date = dates.written
    left join batch_dates as utc_dates on raw.utc_date = utc_dates.written
    left join batch_dates as end_dates on raw.end_date = end_dates.written
    left join batch_dates as end_times on raw.end_time = end_times.written
    left join batch_dates as event_dates on raw.event_date = event_dates.written
    left join batch_endings as endings on raw.ending_key = endings.ending_key
    left join batch_settings as settings on raw.setting_key = settings.setting_key
),

addressed as (
    select
        *,
        coalesce(year(played_on)::integer, any_year) as year,
        -- Keys are made of this text, so its form must not change.
        coalesce(case
            when contains(address, 'chess.com/') or contains(address, 'chesstempo.com/')
                then replace(replace(replace(regexp_extract(
                    address,
                    'chess\.com/(?:analysis/)?(?:game/live|game/daily|live/game|daily/game|game)/\d+'
                    || '|chesstempo\.com/game-database/game/\d+'
                ), 'analysis/', ''), 'game/', ''), 'live/', '').nullif('')
        end, case when contains(address, 'lichess.org/') then 'lichess.org/' || right(
            nullif(regexp_extract(address, 'lichess\.org/(?:broadcast/[^/ ]+/[^/ ]+|study)/\w{8}/\w{8}'), ''), 17
        ) end) as site_id,
        coalesce(contains(address, 'lichess.org/broadcast/') or contains(address, 'chess.com/events/'), false)
            as is_relayed,
        white_fide_id is not null or black_fide_id is not null as has_fide_id
    from looked_up
),

placed as (
    select
        *,
        -- A tournament that was held on a server, but is listed under real names, carries FIDE's ratings.
        case
            when platform is null and unknown_server is null then false
            when named_pool is not null then platform is not null
            when is_relayed then false
            when is_certain or lichess_id is not null or starts_with(site_id, 'chess.com') then true
            when is_internet or (site_id is not null and not is_at_site) or contains(written_site, '/study/') then false
            when ended_at is not null then true
            else not (has_fide_id or regexp_matches(concat(white, black), '[ ,]'))
        end as is_on_server,
        case when limits_since is not null then coalesce(played_on, ambiguous_day, make_date(year, 12, 31)) < limits_since end
            as is_earlier
    from addressed
),

pooled as (
    select
        *,
        is_on_server and platform is not null as is_playing_site,
        case
            when is_playing_site and is_earlier then earlier_pool
            when is_playing_site then server_pool
            when named_pool is not null then named_pool
            when has_fide_id or has_fide_columns then 'otb'
        end as shown_pool,
        case
            when is_playing_site and is_earlier then earlier_speed
            when is_playing_site then server_speed
            when given_speed is not null and shown_pool is null then given_speed
            when is_at_site and (lichess_id is not null or not contains(written_site, '/')) then 'online'
            else board_speed
        end as stated_speed
    from placed
),

judged as (
    select
        *,
        coalesce(
            shown_pool, given_pool, case when is_on_server then unknown_server end,
            case when is_table and site_id is null then 'other' else 'otb' end
        ) as pool,
        -- A game is rated only if both players moved. Without any moves, it may be a result without its score.
        case
            when is_forfeit then true
            when is_playing_site and is_abandoned and tags_rating_change then true
            when plies_played = 1 then rating_change is null and score is not null
            when plies_played = 0 and lichess_id is null
                then score is not null and (is_timeout or (has_movetext and (is_relayed or is_in_study)))
        end as is_unplayed
    from pooled
)

select
    source_number,
    record,
    fingerprint,
    lichess_id,
    site_id,
    game_id,
    is_playing_site,
    utc_day,
    ambiguous_day,
    shows_day_first,
    white,
    black,
    white_elo,
    black_elo,
    case when is_unplayed is not true then score end as white_score,
    year,
    played_on,
    event,
    case when lichess_id is null and place is distinct from written_site then tidy(written_site) else place end as site,
    round,
    eco,
    opening,
    time_control,
    termination,
    white_title,
    black_title,
    white_fide_id,
    black_fide_id,
    plies,
    owner,
    case when lichess_id is null then coalesce(tidy(link), case when site_id is not null then written_site end) end as url,
    -- A broadcast's UTCTime is when its page was made.
    case when is_playing_site or not (is_relayed or is_in_study) then started_at end as started_at,
    ended_at,
    case when ended_at is not null then lacks_end_date end as end_date_is_local,
    pool,
    case when shown_pool is not null then 'shown' when given_pool is not null then 'given' else 'default' end
        as pool_basis,
    stated_speed,
    coalesce(stated_speed, usual_speed(pool, event)) as speed,
    case
        when is_rebuilt_export then false
        when is_playing_site then rates_after_game
        when coalesce(shown_pool, given_pool) = 'otb' then false
    end as stated_after,
    coalesce(stated_after, false) as rated_after,
    coalesce(exported_reason, case
        when is_unplayed then 'unplayed'
        when score is null and has_result then 'unreadable result'
        when coalesce(is_variant, names_variant) or not starts_with(trim(fen), 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq')
            then 'variant or set-up position'
        when has_engine or names_engines or lower(white_title) = 'bot' or lower(black_title) = 'bot' then 'engine or bot'
        when is_playing_site then null
        when is_engine_name(white) or is_engine_name(black) then 'engine or bot'
        -- No person has had a standard rating over 2900, though blitz ratings have come near 3000.
        when pool = 'otb' and greatest(white_elo, black_elo) > case when has_fide_id then 3000 else 2900 end
            then 'engine or bot'
    end, case
        when is_cheating then 'result given for cheating'
        -- A table of bare surnames can pair two people of one name.
        when white = black and white not in ('NN', 'N.N.', 'Anonymous', 'Unknown', '-')
            and coalesce(white_fide_id = black_fide_id, plies > 0 or white_elo = black_elo or contains(white, ',') or is_playing_site or white_elo + black_elo is null)
            then 'against themselves'
        when is_rated is not null then case when not is_rated then 'casual' end
        when not is_playing_site or event_says_rated or isfinite(try_cast(rating_change as double)) then null
        when not event_says_rated or needs_rating_change then 'casual'
    end) as set_aside
from judged;
