-- Without a comma the surname may stand first (Novak Ana) or last (Ana Novak), so both words get a key.
create or replace temp macro words_before_comma(player) as
case
    when regexp_matches(player, '^[A-Za-z0-9]+(,|$)') then lower(split_part(player, ',', 1))
    else plain_words(split_part(player, ',', 1))
end;

create or replace temp macro word_key(word) as (md5_number_lower(word) >> 33)::integer;

create or replace temp macro name_keys(named_records) as table
    with spellings as (
        select distinct unnest([white, black]) as player
        from query_table(named_records)
        where game_key is null or game_key < 0
    ),

    worded as (
        select
            player,
            words_before_comma(player) as words
        from spellings
    )

    select
        player,
        word_key(split_part(words, ' ', 1)) as first_word,
        case when contains(words, ' ') then word_key(split_part(words, ' ', -1)) end as last_word
    from worded;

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
