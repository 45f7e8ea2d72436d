-- A site download dates a game in the downloader's time zone but times it in Pacific time, so a date's
-- late games may really precede its early ones. The ratings show it: the date's last game then leads into
-- its first better than the games around a pause do. The three steps that depend on it are marked.
create or replace view chesscom_histories as
with sides as (
    select
        game_key,
        pool,
        played_on,
        coalesce(ended_at, played_on::timestamp) as ended_at,
        end_date_is_local,
        source,
        record,
        unnest([true, false]) as is_white,
        unnest([lower(white), lower(black)]) as player,
        unnest([white_elo, black_elo]) as rating,
        unnest([black_elo, white_elo]) as opponent_rating,
        unnest([white_score, 1 - white_score]) as score
    from games
    where is_rated_after_game(pool) and left_out_reason(set_aside, white_score, white_elo, black_elo) is null
),

steps as materialized (
    select
        *,
        count(*) over (partition by pool, player) as player_games,
        row_number() over history as place,
        rating - lag(rating) over history as change,
        lag(played_on) over history as previous_date,
        ended_at - lag(ended_at) over history > interval 3 hours as follows_pause
    from sides
    where player is not null
    window history as (partition by pool, player order by ended_at nulls first, source, record, game_key)
),

local_steps as (
    select
        *,
        (2 * score - 1) * median(abs(change)) over (partition by pool, player) as usual_change,
        case
            when follows_pause and previous_date = played_on then abs(change - usual_change)
        end as pause_misfit
    from steps
    where end_date_is_local
),

turned_dates as (
    select
        pool,
        player,
        played_on,
        min(place) as first_place,
        max(place) as last_place,
        arg_max(place, pause_misfit) as break_place,
        max(pause_misfit) as misfit_at_break,
        abs(arg_min(rating - usual_change, place) - arg_max(rating, place)) as misfit_if_turned
    from local_steps
    group by pool, player, played_on
    having misfit_at_break > misfit_if_turned + 3 and misfit_if_turned <= 3
),

doubtful_steps as (
    select distinct
        pool,
        player,
        unnest([first_place, break_place, last_place + 1]) as place
    from turned_dates
)

select
    steps.game_key,
    steps.pool,
    steps.player,
    steps.is_white,
    steps.player_games,
    steps.change,
    case
        when steps.change is null then 'no earlier rating'
        when doubtful_steps.place is not null then 'order of games uncertain'
        when contradicts_result(steps.change, steps.score, steps.rating, steps.opponent_rating)
            then 'an earlier game is missing'
    end as break_in_history
from steps
left join doubtful_steps using (pool, player, place);
comment on view chesscom_histories is
'One row per Chess.com game and player: the change since their previous stored game.';
