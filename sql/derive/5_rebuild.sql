-- Whether a game with this score, ending on these ratings, cannot have caused this change.
create or replace temp macro contradicts_score(change, score, rating, opponent) as
case
    when score = 0.5
        -- A draw closes part of the gap that there was before it, give or take rounding.
        then abs(change - (opponent - rating + 2 * change) / 4) > abs(opponent - rating + 2 * change) / 4 + 2
    else change * (score - 0.5) < 0
end;

-- The owner began each game on the rating of their game before, and the opponent's moved the other way.
create or replace temp table rebuilt as
with owners_sides as (
    select * from near_sides
    semi join owned_games using (history)
),

filed as materialized (select * from in_file_order('owners_sides')),

-- Chess.com's site dates a game in the downloader's time zone but times it in Pacific time, so a date may
-- open with its latest clock times. Set a date's games on a dial, each after the one before it by the clock.
dials as (
    select
        *,
        (source, place - 1) != coalesce(lag((source, place)) over clock, last_value((source, place)) over clock)
            as is_apart,
        rating - coalesce(lag(rating) over clock, last_value(rating) over clock) as change,
        moment - coalesce(lag(moment) over clock, last_value(moment) over clock - interval 1 day) as pause,
        lag(moment) over clock is null as is_earliest
    from filed
    where end_date_is_local
    window clock as (
        partition by history, played_on order by moment, source, place
        rows between unbounded preceding and unbounded following
    )
),

-- The date opens where the file does not run on. Where pages were joined out of order that happens more than
-- once, and then it opens where the ratings do not run on either, or after the longest pause.
openings_of_dates as (
    select
        history,
        played_on,
        arg_max(moment, (
            (is_apart or is_earliest) and coalesce(contradicts_score(change, score, rating, opponent_rating)
                or abs(change - (2 * score - 1) * usual_change) > 3 + usual_change / 2, false),
            is_apart, pause, moment
        )) as opening,
        min(moment) as earliest
    from dials
    inner join (
        select history, median(abs(change)) as usual_change from dials
        group by history
    ) using (history)
    group by history, played_on
),

steps as (
    select
        filed.*,
        rating - lag(rating) over (
            partition by history
            order by
                case when end_date_is_local then played_on else moment::date end nulls first,
                coalesce(end_date_is_local and moment >= opening and opening > earliest, false) desc,
                moment, source, place
        ) as change
    from filed
    left join openings_of_dates using (history, played_on)
),

judged as (
    select
        stored_row,
        is_white,
        case
            when change is null then 'no earlier rating'
            when contradicts_score(change, score, rating, opponent_rating) then 'an earlier game is missing'
            -- A table of an unknown site may mix several ratings of one player, such as blitz and rapid.
            when stated_after is null and abs(change) > greatest(40, 4 * median(abs(change)) over (partition by history))
                then 'an earlier game is missing'
        end as new_break,
        case when new_break is null then case when is_white then change else -change end end as new_change
    from steps
)

select
    stored_row,
    new_change,
    case when history is null then 'no earlier rating' else judged.new_break end as reason
from owned_games
left join judged using (stored_row, is_white)
where new_change is distinct from white_change or reason is distinct from break_in_history;

update games set white_change = rebuilt.new_change, break_in_history = rebuilt.reason
from rebuilt
where games.rowid = rebuilt.stored_row;
