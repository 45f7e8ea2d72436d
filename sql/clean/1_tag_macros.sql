-- What raw tags mean. These macros are temporary: only loading needs them.

create or replace temp macro tidy(raw) as
case
    when raw is null or raw in ('', '?') then null
    when raw >= '!' and not ends_with(raw, ' ') and strlen(raw) = length(raw) then raw
    else nullif(nfc_normalize(trim(replace(raw, chr(160), ' '), ' “”' || chr(9))), '')
end;

create or replace temp macro keyword(raw) as
translate(lower(trim(raw, ' .“”' || chr(9) || chr(160))), '０１２３４５６７８９–—−‑', '0123456789----');

-- 2100, 2100.0, 2.1e3, 2,100, 2.100, 2 100, 2100?, (2100) and Elo 2100 are one rating.
create or replace temp macro rating_in(words) as
case
    when regexp_full_match(words, '\d[.,'' ' || chr(160) || chr(8239) || ']\d{3}([.,]0+)?')
        then try_cast(words[1] || words[3:5] as integer)
    when
        regexp_full_match(words, '[\d.,]+(e\+?\d+)?')
        then try_cast(try_cast(replace(words, ',', '.') as double) as integer)
    else try_cast(regexp_extract(words, '^[^\d-]*(\d{3,4})(\D.*)?$', 1) as integer)
end;

create or replace temp macro read_rating(raw) as
coalesce(case when strlen(raw) <= 4 then try_cast(raw as integer) end, rating_in(keyword(raw)));

create or replace temp macro plausible_rating(rating) as case when rating between 10 and 4500 then rating end;

create or replace temp macro result_code(raw) as regexp_replace(keyword(raw), '[\s\x{a0}]', '', 'g');

create or replace temp macro score_of(code) as
case
    when regexp_full_match(code, '1([.,]0+)?([-:]0([.,]0+)?)?|w|white(_?w[io]ns?)?') then 1
    when regexp_full_match(code, '0([.,]0+)?([-:]1([.,]0+)?)?|b|black(_?w[io]ns?)?') then 0
    when regexp_full_match(code, '(1/2|½|0?[.,]50*|=)([-:](1/2|½|0?[.,]50*|=))?|d|drawn?|tie|remis') then 0.5
end::double;

create or replace temp macro is_unplayed_result(code) as
regexp_full_match(
    code, '0[-:]0|[-+]+[-:/][-+]+|\+-|-\+|[10+-]f?[-:][10+-]\(?f+\)?|[10]f[-:][10]|.*(forfeit|w/?o|bye|def).*'
);

create or replace temp macro says_unplayed(words) as
regexp_matches(
    lower(words),
    '^\W*((white|black|double|w[io]ns?|los[et]s?|by|on)\s+)*'
    || '(forfeit(s|ed)?|default(ed)?|unplayed|not played|walk-?over|no[ -]?show|bye|kampflos)\s*($|[}.])'
);

-- Seconds for 40 moves. Chess.com once wrote minutes, as in 3|0.
create or replace temp macro control_seconds(control) as
try_cast(regexp_extract(control, '^(\d+(\.\d+)?)\s*($|[+|]|min)', 1) as double)
* case when regexp_matches(control, '\||min') then 60 else 1 end
+ 40 * coalesce(try_cast(regexp_extract(control, '[+|]\s*(\d+(\.\d+)?)$', 1) as double), 0);

create or replace temp macro lichess_speeds() as '(ultrabullet|bullet|blitz|rapid|classical|correspondence)';

create or replace temp macro lichess_speed(event, control) as coalesce(
    nullif(regexp_extract(
        lower(event),
        '^(?:rated |casual )?' || lichess_speeds() || ' (game|tournament|swiss)',
        1
    ), ''),
    case
        when control = '-' or regexp_matches(control, 'day') then 'correspondence'
        when control_seconds(control) < 30 then 'ultrabullet'
        when control_seconds(control) < 180 then 'bullet'
        when control_seconds(control) < 480 then 'blitz'
        when control_seconds(control) < 1500 then 'rapid'
        when control_seconds(control) >= 1500 then 'classical'
        else 'unknown'
    end
);

create or replace temp macro chesscom_speed(event, control) as
case
    when regexp_matches(control, '^1/\d+$|day') or event ilike 'let%s play%' then 'daily'
    when control_seconds(control) < 180 then 'bullet'
    when control_seconds(control) < 600 then 'blitz'
    when control_seconds(control) >= 600 then 'rapid'
    else 'unknown'
end;

create or replace temp macro is_engine_name(player) as not contains(player, ',') and regexp_matches(
    player,
    '(?i)^(comp |lichess ai level|(deep|x3d) (blue|fritz|junior|thought|shredder)'
    || '|(stockfish|komodo|houdini|rybka|alphazero|lc0|lczero|leela chess zero)( |$))'
);

-- The Chess.com site writes Pacific time, its API UTC.
create or replace temp macro clock_time(end_time) as
try_cast(regexp_extract(end_time, '^\d{1,2}:\d\d(:\d\d)?') as time)
+ to_hours(
    case
        when end_time ilike '%pm%' and end_time not like '12%' then 12
        when end_time ilike '12%am%' then -12
        else 0
    end
);

create or replace temp macro hours_behind_utc(end_time) as
case
    when contains(end_time, 'PST') then 8
    when contains(end_time, 'PDT') then 7
    else -coalesce(try_cast(regexp_extract(end_time, 'GMT([-+]\d\d)', 1) as integer), 0)
end;

create or replace temp macro flaw_in_names(white, black, origin, has_namesakes) as
case
    when origin is null and (is_engine_name(white) or is_engine_name(black)) then 'engine or bot'
    when white != black or white in ('NN', 'N.N.', 'Anonymous', 'Unknown', '-') or has_namesakes then null
    when white = black then 'against themselves'
end;
