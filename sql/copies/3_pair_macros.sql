-- What two records that share a key must also show, to be one game.
create or replace temp macro differ(one, other) as coalesce(one != other, false);

create or replace temp macro same(one, other) as coalesce(one = other, false);

-- Round 3.4 is a board of round 3.
create or replace temp macro rounds_differ(one, other) as
differ(one, other) and not starts_with(one, other || '.') and not starts_with(other, one || '.');

create or replace temp macro is_same_player(one, other) as
case
    when one.fide_id + other.fide_id is not null then one.fide_id = other.fide_id
    when one.name is null and other.name is null then one.rating is not distinct from other.rating
    else coalesce(names_agree(one, other), false)
end;

create or replace temp macro side_agrees(one, other) as
same(one.rating, other.rating) or same(one.fide_id, other.fide_id)
or coalesce(surnames_agree(one, other), false);

create or replace temp macro ids_differ(one, other) as
(one.is_playing_site and other.is_playing_site and differ(one.site_key, other.site_key))
or (one.source = other.source and differ(one.table_key, other.table_key));

create or replace temp macro times_differ(one, other) as
differ(one.year, other.year) or differ(one.played_on, other.played_on)
or differ(one.started_at::time, other.started_at::time) or differ(one.ended_at::time, other.ended_at::time);

create or replace temp macro ratings_differ(one, other) as
differ(one.white_elo, other.white_elo) or differ(one.black_elo, other.black_elo);

create or replace temp macro is_one_game(rule, one, other) as
case
    when rule = 'id' then true
    when ids_differ(one, other) then false
    when rule = 'long'
        then
            not differ(one.year, other.year)
            and (
                side_agrees(one.white_side, other.white_side) or side_agrees(one.black_side, other.black_side)
            )
    -- Version 1 kept no fingerprint of a short game, and a table may have no moves.
    when rule != 'day' and one.plies > 0 and other.plies > 0 and differ(one.fingerprint, other.fingerprint)
        then false
    -- Chess.com dates a game in the downloader's time zone, and its members change their names.
    when rule = 'clock' then coalesce(abs(one.played_on - other.played_on) <= 1, true)
    when times_differ(one, other) then false
    when (rule = 'day' or one.source = other.source) and rounds_differ(one.round, other.round) then false
    when
        rule = 'day' and (
            differ(one.stated_speed, other.stated_speed) or not (
                (one.once_a_day and other.once_a_day)
                or (one.once_a_round and other.once_a_round and same(one.round, other.round))
            )
        )
        then false
    -- With neither moves nor a day to go by, two tables must not contradict each other.
    when
        coalesce(one.plies, 0) = 0 and one.source != other.source and not same(one.played_on, other.played_on)
        and (ratings_differ(one, other) or differ(one.event, other.event) or differ(one.round, other.round))
        then false
    else is_same_player(one.white_side, other.white_side) and is_same_player(one.black_side, other.black_side)
end;

-- Of several records that would do, the likest is taken.
create or replace temp macro likeness(rule, one, other) as
list_position(['day', 'short', 'clock', 'long', 'id'], rule) * 10
+ 4 * same(one.played_on, other.played_on)::integer + 2 * same(one.round, other.round)::integer
+ (not ratings_differ(one, other))::integer + same(one.event, other.event)::integer
+ same(one.white_score, other.white_score)::integer;
