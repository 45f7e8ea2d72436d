-- One row per game of the batch, with its tags read and the rule that will identify it.
create or replace temp view cleaned as
with tidied as (
    select
        raw.source_number,
        raw.record,
        raw.lichess_id,
        raw.site_id,
        raw.fingerprint,
        tidy(raw.game_id) as game_id,
        raw.owner,
        tidy(raw.opening) as opening,
        dates.utc_day + try_cast(raw.utc_time as time) as started_at,
        nullif(raw.plies, -1)::integer as plies,
        tidy(raw.white) as white,
        tidy(raw.black) as black,
        read_rating(raw.white_elo) as white_rating,
        read_rating(raw.black_elo) as black_rating,
        case when raw.round != '-' then tidy(raw.round) end as round,
        tidy(raw.eco) as eco,
        nullif(try_cast(raw.white_fide_id as integer), 0) as white_fide_id,
        nullif(try_cast(raw.black_fide_id as integer), 0) as black_fide_id,
        if(raw.lichess_id is null, coalesce(tidy(raw.link), if(raw.site_id != '', raw.site, null)), null)
            as url,
        settings.* exclude (setting_key),
        dates.* exclude (dates_key),
        case
            when is_rated_after_game(settings.pool) and raw.end_time is not null
                then coalesce(dates.end_day, dates.played_on) + clock_time(raw.end_time)
                    + to_hours(hours_behind_utc(raw.end_time))
        end as ended_at
    from raw_games as raw
    inner join batch_settings as settings on raw.setting_key = settings.setting_key
    left join batch_dates as dates on raw.dates_key = dates.dates_key
)

select * replace (coalesce(set_aside, flaw_in_names(white, black, origin, has_namesakes)) as set_aside)
from (
    select
        *,
        origin is not null as is_playing_site,
        case when origin is not null then split_part(pool, ' ', 2) end as stated_speed,
        coalesce(stated_speed, 'classical') as speed,
        case when origin is not null then 'shown' when pool = 'otb' then 'default' else 'given' end as pool_basis,
        case when origin is not null then origin = 'chesscom' end as stated_after,
        coalesce(stated_after, false) as rated_after,
        plausible_rating(white_rating) as white_elo,
        plausible_rating(black_rating) as black_elo,
        case
            when lichess_id is not null then 'lichess id'
            when site_id is not null and (white_score is null or plies = 0) then 'site id'
            when plies >= 50 then 'moves'
            when plies > 0 then 'short'
            else 'row'
        end as known_by,
        -- A table of bare surnames can pair two people of one name.
        white = black and plies = 0 and white_elo != black_elo and not regexp_matches(white, '[ ,]')
            as has_namesakes
    from tidied
);
