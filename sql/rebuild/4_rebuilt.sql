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
with steps as (
    select
        owners_sides.*,
        rating - lag(rating) over (
            partition by history
            order by
                case when end_date_is_local then played_on else moment::date end nulls first,
                coalesce(end_date_is_local and moment >= opening, false) desc,
                moment asc,
                source asc,
                place asc
        ) as change
    from owners_sides
    left join turned_dates using (history, played_on)
),

judged as (
    select
        stored_row,
        is_white,
        case
            when change is null then 'no earlier rating'
            when contradicts_score(change, score, rating, opponent_rating) then 'an earlier game is missing'
            -- A table of an unknown site may mix several ratings of one player, such as blitz and rapid.
            when
                stated_after is null
                and abs(change) > greatest(40, 4 * median(abs(change)) over (partition by history))
                then 'an earlier game is missing'
        end as new_break,
        case when new_break is not null then null when is_white then change else -change end as new_change
    from steps
)

select
    stored_row,
    new_change,
    case when history is null then 'no earlier rating' else new_break end as reason
from owned_games
left join judged using (stored_row, is_white)
where new_change is distinct from white_change or reason is distinct from break_in_history
order by stored_row;  -- an update is many times faster in the table's order

update games set white_change = rebuilt.new_change, break_in_history = rebuilt.reason
from rebuilt
where games.rowid = rebuilt.stored_row;

drop table near_games;
drop table owners_sides;
