create or replace view unlisted_games as  -- shared
with everyones_games as (
    select * from with_players('filtered_games')
),

usable as (
    select * exclude (left_out) from candidates_among('everyones_games')
    where left_out is null
),

untagged as (
    select hash(pool, white_player) as entrant from usable
    where white_elo is null
    union
    select hash(pool, black_player) as entrant from usable
    where black_elo is null
)

select * from usable
where
    hash(pool, white_player) in (select untagged.entrant from untagged)
    or hash(pool, black_player) in (select untagged.entrant from untagged);
comment on view unlisted_games is
'Internal. One row per game of games_to_rate that is of someone who has a game without a rating tag.';
