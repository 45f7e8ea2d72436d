-- Makes again what hash() gave, in the table that stands for $table: after version 1, or under a new DuckDB.
update $table as stored set
    white_first = case when game_key < 0 then first_word_key(words_before_comma(white), white_elo) end,
    black_first = case when game_key < 0 then first_word_key(words_before_comma(black), black_elo) end,
    white_last = case when game_key < 0 then last_word_key(words_before_comma(white)) end,
    black_last = case when game_key < 0 then last_word_key(words_before_comma(black)) end,
    checksum = checksum_of(stored)
where game_key < 0 or checksum is not null;
