-- A handle is an online name or a team of players. It matches only as a whole.
create or replace macro name_words(player, is_handle) as
case when is_handle then [lower(player)] else string_split(plain_words(player), ' ') end;

create or replace macro undoubled(word) as regexp_replace(
    word, '(l)l|(n)n|(r)r|(s)s|(t)t', '\1\2\3\4\5', 'g'
);

-- Whether each short word starts a long one (or differs as Gary from Garry), and one stands in full.
create or replace macro abbreviates(short_words, long_words) as
len(list_filter(short_words, lambda word: length(word) > 1 and list_contains(long_words, word))) > 0
and len(short_words) <= len(long_words)
and list_bool_and(list_transform(short_words, lambda word: list_bool_or(list_transform(
    long_words, lambda whole: starts_with(whole, word) or undoubled(whole) = undoubled(word)
))));
