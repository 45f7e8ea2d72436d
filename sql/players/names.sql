-- A name in lower case, without accents or punctuation.
create or replace macro plain_words(phrase) as
trim(regexp_replace(lower(strip_accents(replace(phrase, '''', ''))), '[^\pL\pN]+', ' ', 'g'));

create or replace macro name_words(player) as string_split(plain_words(player), ' ');

-- A name of one word, or a team such as "Novak,A:Horvat,B". It matches only as a whole.
create or replace macro is_whole_name(player) as
not regexp_matches(player, '[^ ,.][ ,.]+[^ ,.]') or regexp_matches(player, '[:/&+]');

-- Gary and Garry are one given name.
create or replace macro undoubled(word) as
regexp_replace(word, '(l)l|(n)n|(r)r|(s)s|(t)t', '\1\2\3\4\5', 'g');

-- What stands in place of a name that is not known. It is many people, and so no person.
create or replace macro is_placeholder(player) as
player in ('NN', 'N.N.', 'Anonymous', 'Unknown', '-');

-- The key of one side of a game, before spellings are joined: its FIDE id, or else a negative number made
-- from its name in lower case. On a playing site it is always made from the site and the user name.
create or replace macro spelling_key(site, player, fide_id) as
case
    when fide_id > 0 and (site = '' or player is null) then fide_id
    when not is_placeholder(player) then -1 - (hash(site, lower(player)) >> 1)::bigint
end;
