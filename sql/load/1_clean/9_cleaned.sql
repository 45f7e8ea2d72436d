-- A well-known engine, or a name with a version, such as 'Marlin 2.4 64-bit'.
create or replace temp macro is_engine_name(player) as not contains(player, ',') and regexp_matches(
    player,
    '(?i)^(comp |lichess ai level|(deep|x3d) (blue|fritz|junior|thought|shredder)'
    || '|(stockfish|komodo|houdini|rybka|alphazero|lc0|lczero|leela chess zero)( |_\d|$))'
    || '| v?\d+\.\d|[ _](64-?bit|x64)'
);

-- What a pairing list has in place of an opponent. A person of such a name would have a rating.
create or replace temp macro is_bye(player, rating) as
case
    when rating is null then result_is(player, 'no_opponent')
end;

-- A game's id at Chess.com or chesstempo, or in a broadcast. Keys are made of it, so its form is fixed.
create or replace temp macro id_in(address, address_kind) as
case
    when address_kind is null then null
    when contains(address, 'chess.com/') or contains(address, 'chesstempo.com/')
        then nullif(replace(replace(replace(regexp_extract(
                address,
                'chess\.com/(?:analysis/)?(?:game/live|game/daily|live/game|daily/game|game)/\d+'
                || '|chesstempo\.com/game-database/game/\d+'
            ), 'analysis/', ''), 'game/', ''), 'live/', ''), '')
    else nullif('lichess.org/' || right(
            regexp_extract(address, 'lichess\.org/(?:broadcast/[^/ ]+/[^/ ]+|study)/\w{8}/\w{8}'), 17
        ), 'lichess.org/')
end;

-- One row per record of the batch. A column that `games` has too is stored by its name.
create or replace temp view cleaned as
with looked_up as (
    select
        raw.source_number,
        raw.record,
        raw.fingerprint,
        raw.lichess_id,
        raw.owner,
        id_in(raw.address, raw.address_kind) as site_id,
        tidy(raw.game_id) as game_id,
        nullif(raw.plies, -1)::integer as plies,
        tidy(raw.white) as white,
        tidy(raw.black) as black,
        case when raw.round != '-' then tidy(raw.round) end as tagged_round,
        tidy(raw.eco) as eco,
        coalesce(tidy(raw.opening), openings.opening) as opening,
        tidy(raw.termination) as termination,
        case when raw.white_title != '-' then tidy(raw.white_title) end as white_title,
        case when raw.black_title != '-' then tidy(raw.black_title) end as black_title,
        nullif(try_cast(raw.white_fide_id as integer), 0) as white_fide_id,
        nullif(try_cast(raw.black_fide_id as integer), 0) as black_fide_id,
        try_cast(raw.period as integer) as period,
        nullif(try_cast(raw.event_rounds as usmallint), 0)::integer as event_rounds,
        tidy(raw.event_type) as event_type,
        tidy(raw.white_team) as white_team,
        tidy(raw.black_team) as black_team,
        coalesce(try_cast(raw.lacks_colours as boolean), false) as lacks_colours,
        try_cast(raw.white_awarded as double) as white_given,
        try_cast(raw.black_awarded as double) as black_given,
        tidy(raw.white_federation) as white_federation,
        tidy(raw.black_federation) as black_federation,
        try_cast(raw.white_born as integer) as white_born,
        try_cast(raw.black_born as integer) as black_born,
        white_ratings.rating as white_elo,
        black_ratings.rating as black_elo,
        -- A chapter's UTCDate is the day on which it was made, which may be decades after the game.
        case
            when raw.chapter_of is null then true
            when dates.year is not null then utc_dates.year = dates.year
            when event_dates.year is null then true
            else utc_dates.year = event_dates.year or utc_dates.day - event_dates.day between 0 and 60
        end as trusts_utc_date,
        coalesce(
            dates.sure_day, case when trusts_utc_date then utc_dates.sure_day end, end_dates.sure_day,
            end_times.sure_day
        ) as played_on,
        coalesce(
            dates.year, case when trusts_utc_date then utc_dates.year end, end_dates.year, end_times.year,
            event_dates.year
        ) as any_year,
        raw.chapter_of is not null as is_chapter,
        try_cast(raw.has_setup_date as boolean) as says_setup_date,
        coalesce(
            dates.ambiguous_day, utc_dates.ambiguous_day, end_dates.ambiguous_day, end_times.ambiguous_day
        )
            as doubtful_day,
        utc_dates.sure_day as utc_day,
        coalesce(
            utc_dates.day + utc_dates.utc_clock, dates.day + dates.utc_clock,
            coalesce(utc_dates.day, dates.day) + try_cast(raw.utc_time as time)
        ) as started_at,
        coalesce(end_times.day, end_dates.day, dates.day, utc_dates.day)
        + coalesce(end_times.utc_clock, end_dates.utc_clock) as ended_at,
        coalesce(try_cast(raw.end_date_is_local as boolean), coalesce(end_times.day, end_dates.day) is null)
            as lacks_end_date,
        -- A table's row may leave the moves to its link.
        case
            when raw.plies > 0 then raw.plies
            when raw.ply_count is not null then try_cast(raw.ply_count as integer)
            when raw.table_fields is null or (raw.link is null and raw.game_id is null) then raw.plies
        end as plies_played,
        raw.site as written_site,
        raw.site_is_address,
        raw.link,
        raw.fen,
        raw.white_rating_diff,
        raw.black_rating_diff,
        pools.* exclude (setting_key),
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
    left join batch_pools as pools on raw.setting_key = pools.setting_key
),

judged as (
    select
        *,
        case
            when limits_since is not null then coalesce(played_on, doubtful_day, make_date(any_year, 12, 31))
        end
        < limits_since as is_earlier,
        is_bye(white, white_elo) as is_white_a_bye,
        is_bye(black, black_elo) as is_black_a_bye,
        -- A game is rated only if both players moved. One without moves may be a result without its score.
        -- Lichess tags every relayed result without moves Unplayed, so there the tag says nothing.
        is_forfeit and not (has_unplayed_tag and is_broadcast is true)
        or is_white_a_bye or is_black_a_bye
        or coalesce(white_given, black_given) is not null
        or (is_abandoned and tags_rating_change)
        or (plies_played between 0 and 1 and score is not null and case
            when plies_played = 1 then coalesce(white_rating_diff, black_rating_diff) is null
            else lichess_id is null and is_timeout
        end) as is_unplayed,
        is_unplayed and not is_playing_site as has_forfeit,
        coalesce(white_given, black_given) is not null as has_given_points,
        is_chapter and not is_playing_site as has_page_time
    from looked_up
)

select
    columns('^(source_number|record|fingerprint|lichess_id|site_id|game_id|is_playing_site|utc_day)$'),
    case when is_white_a_bye is not true or is_playing_site then white end as white,
    case when is_black_a_bye is not true or is_playing_site then black end as black,
    columns('^(white|black)_(elo|title|fide_id|federation|born|team)$'),
    case when has_given_points then white_given when has_forfeit then forfeit_points[1] end as white_awarded,
    case when has_given_points then black_given when has_forfeit then forfeit_points[2] end as black_awarded,
    coalesce(tagged_round, study_round) as round,
    broadcast,
    played_on is not null
    and coalesce(says_setup_date, has_page_time and (is_broadcast or played_on = utc_day), false)
        as has_setup_date,
    period,
    event_rounds,
    event_type,
    lacks_colours,
    ruling[1] as white_points,
    ruling[2] as black_points,
    columns('^(played_on|event|eco|opening|time_control|termination|plies|owner|ended_at|pool_basis)$'),
    case when is_unplayed is not true and not is_contradicted then score end as white_score,
    coalesce(year(played_on)::integer, any_year) as year,
    case when played_on is null or played_on = doubtful_day then doubtful_day end as ambiguous_day,
    case when lichess_id is null and site_is_address then tidy(written_site) else place end as site,
    case
        when lichess_id is null then coalesce(tidy(link), case when site_id is not null then written_site end)
    end
        as url,
    -- A chapter's UTCTime is when its page was made.
    case when is_broadcast is not true and not has_page_time then started_at end as started_at,
    case when ended_at is not null then lacks_end_date end as end_date_is_local,
    case when is_earlier then earlier_pool else pool end as pool,
    case when is_earlier then earlier_speed else stated_speed end as stated_speed,
    case when is_earlier then earlier_speed else speed end as speed,
    stated_after,
    coalesce(stated_after, false) as rated_after,
    case
        when exported_reason is not null then exported_reason
        when is_unplayed then 'unplayed'
        when is_unreadable then 'unreadable result'
        when is_contradicted then 'two different results'
        when
            coalesce(is_variant, names_variant)
            or not starts_with(trim(fen), 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq')
            then 'variant or set-up position'
        when
            has_engine or names_engines or white_title in ('BOT', 'bot') or black_title in ('BOT', 'bot')
            or white_elo > human_limit or black_elo > human_limit
            then 'engine or bot'
        when not is_playing_site and (is_engine_name(white) or is_engine_name(black)) then 'engine or bot'
        when is_cheating then 'result given for cheating'
        -- A table of bare surnames can pair two people of one name.
        when
            white = black and not is_placeholder(white) and coalesce(
                white_fide_id = black_fide_id,
                plies > 0 or is_playing_site or contains(white, ',') or (white_elo != black_elo) is not true
            )
            then 'against themselves'
        when is_rated is not null then case when not is_rated then 'casual' end
        when needs_rating_change is not true then null
        when
            isfinite(try_cast(coalesce(white_rating_diff, black_rating_diff) as double)) is not true
            then 'casual'
    end as set_aside,
    -- Either a no-show or a game whose moves were not relayed. Its event shows which: see 4_derive/.
    case
        when is_broadcast and plies = 0 and has_movetext and score != 0.5 and is_unplayed is not true
            then true
    end as is_bare_result
from judged;
