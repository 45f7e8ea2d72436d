-- Each of those rows inherits the user's edits and columns from the rows that its game had in `games`.
create or replace temp table former_rows as
select
    placed.stored_row,
    part.game,
    part.game_key,
    row_number()
        over (order by placed.is_pending, placed.added_at, placed.reading, placed.game_key)
        as seniority
from placed
inner join part on placed.game = part.game and (not placed.is_pending or placed.stored_row = part.first_row)
where in_games;

-- An edit is a value that differs from what chessq showed. It stands in a list, since it may be null.
-- An edit from before version 4 does not show what it changed. So each value counts, but a missing result.
create or replace temp macro edit(shown, unedited, has_old_edit, name) as
case
    when shown is distinct from unedited or (has_old_edit and (shown is not null or name != 'white_score'))
        then [shown]
end;

insert into merged by name
with former as materialized (
    select
        -- each: editable
        games.read_the_column as the_column,
        {
            -- each: editable
            'the_column': games.the_column
        } as shown,
        games.broadcast,
        games.is_no_show,
        games.takes_broadcast_name,
        games.has_old_edit,
        former_rows.game,
        former_rows.seniority
    from games
    inner join former_rows on games.rowid = former_rows.stored_row
),

edits as (
    select
        game,
        bool_or(is_no_show) as is_no_show,
        bool_or(takes_broadcast_name) as takes_broadcast_name,
        -- each: editable
        arg_min(edit(shown.the_column, the_column, has_old_edit, 'the_column'), seniority) as the_column
    from as_shown('former')
    group by game
),

as_read as (
    select
        filled.*,
        -- each: editable
        filled.the_column as read_the_column,
        coalesce(edits.is_no_show and filled.is_bare_result, false) as is_no_show,
        coalesce(edits.takes_broadcast_name, false) as takes_broadcast_name
    from filled
    left join edits using (game)
),

-- What was derived from other games is derived again.
ours as (
    select
        unedited.* exclude (game, game_key, has_copies, added_at, is_pending) replace (
            -- each: editable
            if(edits.the_column is null, unedited.the_column, edits.the_column[1]) as the_column
        ),
        part.game_key,
        part.has_copies,
        part.added_at,
        false as is_pending,
        coalesce(stated_speed, usual_speed(unedited.pool, unedited.event)) as speed,
        stated_after is true as rated_after,
        false as has_stray_date
    from as_shown('as_read') as unedited
    inner join part using (game)
    left join edits using (game)
),

users_columns as (
    select arg_min(columns(lambda name: name != 'record'), record)
    from (
        select
            games.* exclude (
                -- each: editable as_read derived bookkeeping
                the_column,
                -- each: editable
                read_the_column,
                link
            ),
            former_rows.game_key,
            former_rows.seniority as record  -- a name that no column of the user's can have
        from games
        inner join former_rows on games.rowid = former_rows.stored_row
    )
    group by game_key
)

select * from ours
left join users_columns using (game_key);
