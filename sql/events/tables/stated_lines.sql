-- One row per event of these sides and line of the organiser's table. Of several tables, the one that reaches
-- furthest counts. A line's player is the one who is in all the games that the source gives under its name.
create or replace macro stated_lines(sides) as table
    with statements as (
        select * from statements_on(sides)
        where len(standings) > 0
        qualify row_number() over (
                partition by pool, event
                order by list_max(list_transform(standings, lambda line: line.after_round)) desc, age asc
            ) = 1
    ),

    lines as (
        select *
        from (
            select
                pool,
                event,
                statement,
                unnest(standings, max_depth := 2)
            from statements
        )
        qualify count(*) over (partition by pool, event, name) = 1
    ),

    named_sides as (
        select
            side.pool,
            side.event,
            record.statement,
            side.player,
            unnest([record.white, record.black]) as name,
            unnest([side.is_white, not side.is_white]) as is_same_side
        from query_table(sides) as side
        inner join stated_games as record on side.game_key = record.game_key
    ),

    people as (
        select
            pool,
            event,
            statement,
            name,
            player
        from named_sides
        group by pool, event, statement, name, player
        qualify row_number() over (
                partition by pool, event, statement, name order by count(*) desc, count_if(is_same_side) desc
            ) = 1
    )

    select
        lines.pool,
        lines.event,
        coalesce(people.player, spelling_key('', lines.name, null)) as player,
        lines.name,
        lines.points,
        lines.after_round,
        lines.rank
    from lines
    left join people
        on lines.pool = people.pool and lines.event = people.event and lines.statement = people.statement
            and shown_name(lines.name) = shown_name(people.name)
    qualify count(*) over (partition by lines.pool, lines.event, player) = 1;
