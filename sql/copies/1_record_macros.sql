-- A record is a game as one reading of one source gave it. docs/copies.md says when two are one game.

-- Keys that cannot be made again come from MD5, since hash() may change with DuckDB's version.
-- They are negative: the positive ones are Lichess ids.
create or replace temp macro stable_key(parts) as -1 - (md5_number_lower(parts) >> 1)::bigint;

create or replace temp macro is_long(plies) as plies >= 50;

-- A row that says too little to be known in another table: no moves, id or clock, and either no names or
-- nothing but names.
create or replace temp macro is_bare(game) as
coalesce(game.game_key, -1) < 0 and coalesce(game.plies, 0) = 0 and game.site_key is null
and coalesce(game.started_at, game.ended_at) is null
and (
    coalesce(game.white, game.black) is null
    or (coalesce(game.year, game.white_elo, game.black_elo) is null and game.event is null)
);

-- Equal for records that say the same.
create or replace temp macro content_of(game) as hash(
    game.white, game.black, game.white_elo, game.black_elo, game.white_score, game.year,
    coalesce(game.ambiguous_day, game.played_on), game.started_at::time, game.ended_at::time, game.event,
    game.site, game.round, game.time_control, game.white_fide_id, game.black_fide_id, game.fingerprint,
    game.site_key, greatest(game.game_key, 0)
);

-- A game whose checksum no longer fits was changed in the shell.
create or replace temp macro checksum_of(game) as (hash(
    game.white, game.black, game.white_elo::integer, game.black_elo::integer, game.white_score::double,
    game.year::integer, game.played_on::date, game.event, game.pool::varchar, game.set_aside::varchar,
    game.white_fide_id::integer, game.black_fide_id::integer
) & 65535)::integer;

create or replace temp macro is_edited(game) as game.checksum != checksum_of(game);

-- 03/04/2020 is read as the other dates of its file show. With no such date it stays as it was cleaned.
create or replace temp macro settled_day(game, is_day_first) as
case
    when game.ambiguous_day is null or is_day_first is null then game.played_on
    when is_day_first then game.ambiguous_day
    else make_date(year(game.ambiguous_day), day(game.ambiguous_day), month(game.ambiguous_day))
end;

create or replace temp macro settled_time(moment, game, is_day_first) as
case
    when game.ambiguous_day is null or is_day_first is null then moment
    else moment
        + to_days((settled_day(game, is_day_first) - coalesce(game.played_on, game.ambiguous_day))::integer)
end;

create or replace temp macro holder_of(source) as
coalesce(map_extract_value(getvariable('holders')::map (varchar, varchar), source), source);

create or replace temp macro is_outgoing(game, outgoing) as
game.reading < outgoing.before_reading and (game.is_kept or not outgoing.only_kept);

-- How well informed a record is, weightiest first. Between equals, what version 1 stored stays.
create or replace temp macro information_in(game) as
((game.white_score is not null)::bigint << 40)
+ ((game.white_elo + game.black_elo is not null)::bigint << 39)
+ ((game.is_playing_site is true)::bigint << 38)
+ (case game.pool_basis when 'shown' then 2 when 'given' then 1 else 0 end::bigint << 36)
+ ((game.reading = 0)::bigint << 35)
+ (coalesce(game.plies, 0)::bigint << 13)
+ ((game.stated_after is not false)::bigint << 12)
+ ((game.played_on is not null)::bigint << 11)
+ ((game.white_fide_id is not null)::bigint << 10)
+ case when game.ended_at is null then least(length(concat(game.white, game.black)), 999) else 1000 end;
