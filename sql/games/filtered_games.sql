-- The one place where the report's filters apply. Set them with, for instance, `set variable since = 2010`.
create or replace view filtered_games as
with judged as (
    select
        *,
        left_out_reason(set_aside, white_score, white_elo, black_elo) as left_out
    from games
    where not is_rated_after_game(pool)
    union all
    select * from chesscom_games
)

select * from judged
where
    (getvariable('pool') is null or pool = getvariable('pool')::varchar)
    and (getvariable('speed') is null or speed = getvariable('speed')::varchar)
    and (getvariable('event') is null or contains(lower(event), lower(getvariable('event')::varchar)))
    and (getvariable('since') is null or year >= getvariable('since')::integer)
    and (getvariable('until') is null or year <= getvariable('until')::integer)
    and (
        getvariable('min_rating') is null
        or (
            white_elo >= getvariable('min_rating')::integer
            and black_elo >= getvariable('min_rating')::integer
        )
    )
    and (
        getvariable('max_rating') is null
        or (
            white_elo <= getvariable('max_rating')::integer
            and black_elo <= getvariable('max_rating')::integer
        )
    );
comment on view filtered_games is
'Internal. One row per game that passes every filter but the choice of players.';
