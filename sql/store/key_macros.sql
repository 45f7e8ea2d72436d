-- Keys are stored, so they come from MD5 and not from hash(), which may change with DuckDB's version.
-- They are negative: the positive ones are Lichess ids.
create or replace temp macro stable_key(parts) as -1 - (md5_number_lower(parts) >> 1)::bigint;

create or replace temp macro surname(player) as
case
    when regexp_matches(player, '^[A-Za-z0-9]+(,|$)') then lower(split_part(player, ',', 1))
    else replace(plain_words(split_part(player, ',', 1)), ' ', '')
end;

-- Without a comma, the surname may stand first (Novak Ana) or last (Ana Novak).
create or replace temp macro is_unordered(player) as contains(player, ' ') and not contains(player, ',');

create or replace temp macro surnames(white, black) as concat(surname(white), '|', surname(black));

create or replace temp macro trimmed_name(player, given_name) as
if(is_unordered(player), regexp_replace(player, given_name, ''), player);

-- The key that a short game has if the pattern matches the given names.
create or replace temp macro key_without(given_name, play_and_day, white, black) as
stable_key(play_and_day || surnames(trimmed_name(white, given_name), trimmed_name(black, given_name)));
