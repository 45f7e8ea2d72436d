-- Most names are plain already, and to see that is many times quicker than to make them so.
create or replace temp macro words_before_comma(player) as
case
    when regexp_full_match(split_part(player, ',', 1), '[A-Za-z0-9]+( [A-Za-z0-9]+)*')
        then lower(split_part(player, ',', 1))
    else plain_words(split_part(player, ',', 1))
end;

-- Without a comma the surname may stand first (Novak Ana) or last (Ana Novak), so both words get a key.
-- A side without a name goes by its rating.
create or replace temp macro first_word_key(words, rating) as (case
    when words is null then hash(rating::integer)
    when contains(words, ' ') then hash(split_part(words, ' ', 1))
    else hash(words)
end >> 33)::integer;

create or replace temp macro last_word_key(words) as
case when contains(words, ' ') then (hash(split_part(words, ' ', -1)) >> 33)::integer end;

-- One side of a record, as the macros below compare it. The surname is the words before the comma, or else
-- the last word that is no initial.
create or replace temp macro side_of(player, fide_id, rating) as {
    'name': player,
    'fide_id': fide_id,
    'rating': rating,
    'words': name_words(player),
    'surname': case
        when contains(player, ',') then string_split(words_before_comma(player), ' ')
        else regexp_extract_all(plain_words(player), '\S{2,}|\d')[-1:]
    end
};

create or replace temp macro surnames_agree(one, other) as
case
    when one.name = other.name then true
    when not regexp_matches(one.name || other.name, '[ ,]') then lower(one.name) = lower(other.name)
    else list_has_all(one.words, other.surname) or list_has_all(other.words, one.surname)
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
    when one.name = other.name then true
    else
        surnames_agree(one, other)
        and (spells_out(one.words, other.words) or spells_out(other.words, one.words))
end;
