create or replace temp macro words_before_comma(player) as coalesce(
    nullif(lower(rtrim(regexp_extract(player, '^[A-Za-z0-9]+(,|$)'), ',')), ''),
    plain_words(split_part(player, ',', 1))
);

-- Without a comma the surname may stand first (Novak Ana) or last (Ana Novak), so both words get a key.
-- A side without a name goes by its rating.
create or replace temp macro first_word_key(words, rating) as (case
    when words is null then hash(rating::integer)
    when contains(words, ' ') then hash(split_part(words, ' ', 1))
    else hash(words)
end >> 33)::integer;

create or replace temp macro last_word_key(words) as
case when contains(words, ' ') then (hash(split_part(words, ' ', -1)) >> 33)::integer end;

-- The words before the comma, or else the last word that is no initial.
create or replace temp macro surname_of(player) as
case
    when contains(player, ',') then string_split(words_before_comma(player), ' ')
    else regexp_extract_all(plain_words(player), '\S{2,}|\d')[-1:]
end;

create or replace temp macro words_of(player) as string_split(plain_words(player), ' ');

create or replace temp macro surnames_agree(one, other) as
case
    when one = other then true
    when not contains(one, ' ') and not contains(one, ',') and not regexp_matches(other, '[ ,]')
        then lower(one) = lower(other)
    else list_has_all(words_of(one), surname_of(other)) or list_has_all(words_of(other), surname_of(one))
end;

-- Whether each word that only `brief` has is the start of one that only `whole` has, or the other way round.
create or replace temp macro spells_out(brief, whole) as
len(list_filter(
    list_filter(brief, lambda word: not list_contains(whole, word)),
    lambda word: len(list_filter(
        whole,
        lambda rival: not list_contains(brief, rival) and not regexp_matches(word || rival, '\d')
        and (starts_with(rival, word) or starts_with(word, rival))
    )) = 0
)) = 0;

-- "Kos, U" agrees with "Urh Kos" and with "Kos", but not with "Kos, Vid".
create or replace temp macro names_agree(one, other) as
case
    when one = other then true
    else
        surnames_agree(one, other)
        and (spells_out(words_of(one), words_of(other)) or spells_out(words_of(other), words_of(one)))
end;
