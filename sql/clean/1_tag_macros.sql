-- These macros are temporary: only loading needs them. A macro repeats its argument wherever it names it,
-- so hand each a column and not a long expression.

create or replace temp macro tidy(raw) as
case
    when raw >= '!' and raw != '?' and not ends_with(raw, ' ') and strlen(raw) = length(raw) then raw
    when raw != '?' then nullif(nfc_normalize(trim(replace(raw, chr(160), ' '), ' “”' || chr(9))), '')
end;

create or replace temp macro keyword(raw) as
translate(lower(trim(raw, ' .“”' || chr(9) || chr(160))), '０１２３４５６７８９–—−‑', '0123456789----');

create or replace temp macro result_code(raw) as regexp_replace(keyword(raw), '[\s\x{a0}]', '', 'g');

-- The words in which one side wins. They have no spaces, as a result's code has none.
create or replace temp macro win_for(winner, loser) as
winner || '([-_]?(won|win|isvictorious|victory|mates|checkmates).*)?|(win|won|victory)(for|by)?' || winner
|| '|'
|| loser
|| '[-_]?(resign|los[est]|(is|was|got)?(check)?mated|timed?out|(ran)?outoftime|forfeitsontime).*';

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
