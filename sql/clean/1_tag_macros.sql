-- How single values are read, in PGN and in tables. These macros are temporary: only loading needs them.
-- A macro repeats its argument wherever it names it, so hand each a column and not a long expression.

create or replace temp macro tidy(raw) as
case
    when raw >= '!' and raw != '?' and not ends_with(raw, ' ') and strlen(raw) = length(raw) then raw
    when raw != '?' then nullif(nfc_normalize(trim(replace(raw, chr(160), ' '), ' “”' || chr(9))), '')
end;

create or replace temp macro keyword(raw) as
translate(lower(trim(raw, ' .“”' || chr(9) || chr(160))), '０１２３４５６７８９–—−‑', '0123456789----');

-- Leaves 'elo=1810' of 'dwz=1650 elo=1810', and '1810 fide' of '1650 uscf, 1810 fide'.
create or replace temp macro national_systems() as '\b(dwz|nwz|uscf|ecf|bcf|cfc|acf|knsb|nat(ional)?)';

create or replace temp macro without_national_rating(words) as
regexp_replace(
    regexp_replace(words, national_systems() || '[ =:]*\d+', '', 'g'), '\d+[ (]*' || national_systems(), '', 'g'
);

-- 2100, 2100.0, 2.1e3, 2,100, 2.100, 2 100, 2100?, (2100) and Elo 2100 are one rating.
create or replace temp macro rating_in(words) as
case
    when regexp_full_match(words, '[\d.,]+(e\+?\d+)?') and not regexp_matches(words, '^\d[.,]\d{3}([.,]0+)?$')
        then try_cast(try_cast(replace(words, ',', '.') as double) as integer)
    else try_cast(regexp_extract(
        regexp_replace(without_national_rating(words), '^(\d)[.,''\pZ](\d{3})', '\1\2'),
        '^[^\d-]*(\d{3,4})(\D.*)?$', 1
    ) as integer)
end;

create or replace temp macro read_rating(raw) as
coalesce(case when strlen(raw) <= 4 then try_cast(raw as integer) end, rating_in(keyword(raw)));

create or replace temp macro plausible_rating(rating) as case when rating between 10 and 4500 then rating end;

create or replace temp macro result_code(raw) as regexp_replace(keyword(raw), '[\s\x{a0}]', '', 'g');

-- The words in which one side wins. They have no spaces, as a result's code has none.
create or replace temp macro win_for(winner, loser) as
winner || '([-_]?(won|win|isvictorious|victory|mates|checkmates).*)?|(win|won|victory)(for|by)?' || winner
|| '|' || loser || '[-_]?(resign|los[est]|(is|was|got)?(check)?mated|timed?out|(ran)?outoftime|forfeitsontime).*';

create or replace temp macro score_of(code) as
case
    when regexp_full_match(code, '1([.,]0+)?([-:]0([.,]0+)?)?|w|' || win_for('white', 'black')) then 1
    when regexp_full_match(code, '0([.,]0+)?([-:]1([.,]0+)?)?|b|' || win_for('black', 'white')) then 0
    when regexp_full_match(
            code,
            '(1/2|½|0?[.,]50*|=)([-:](1/2|½|0?[.,]50*|=))?|d|tied?|remis|(game)?(is|was)?a?draw.*|stalemate'
            || '|agree(d|ment)|(threefold)?repetition|(time(out)?vs)?insufficient(material)?|50-?move(rule)?'
        ) then 0.5
end::double;

create or replace temp macro is_unplayed_result(code) as
regexp_matches(
    replace(replace(code, 'timeforfeit', ''), 'forfeitsontime', ''),
    '^(0[-:]0|[-+]+[-:/][-+]+|\+-|-\+|[10+-]f?[-:][10+-]\(?f+\)?|[10]f[-:][10])$'
    || '|forfeit|default|walkover|no-?show|(^|[^a-z]|by)(w[/.]?o|bye|def)($|[^a-z])'
);
