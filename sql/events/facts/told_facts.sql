create or replace macro name_holds(text, words) as
coalesce(regexp_matches(plain_name(text), '\b(' || words || ')\b'), false);

-- The system that a source's words name, such as '9-round Swiss' or ChessBase's 'tourn'. Two in one are none.
create or replace macro system_named(words) as
case
    when name_holds(words, 'teams?|equip\w*|\w*mannschaft\w*|schev\w*') then 'team'
    when name_holds(words, 'double.?elimination|groups?|pools?|arena') then 'unknown'
    else nullif(regexp_replace(concat_ws(
            ' ',
            case when name_holds(words, 'swiss|schweizer\w*|suizo|suisse|\w*dutch\w*') then 'swiss' end,
            case
                when name_holds(words, '\w*round.?robin\w*|all.play.all|rundenturnier|tourn')
                    then 'round-robin'
            end,
            case when name_holds(words, 'k\.?o|knock.?out|elimination') then 'knockout' end
        ), '.* .*', 'unknown'), '')
end;

-- One row per event of these sides and row of stated_events that speaks of it. The latest has `age` 1.
create or replace macro statements_on(sides) as table
    with links as (
        select distinct
            side.pool,
            side.event,
            stated_games.statement
        from query_table(sides) as side
        inner join stated_games on side.game_key = stated_games.game_key
    )

    select
        links.*,
        stated_events.scoring,
        stated_events.tiebreaks,
        stated_events.is_over,
        stated_events.lists_byes,
        stated_events.standings,
        row_number() over (
            partition by links.pool, links.event
            order by sources.read_at desc, stated_events.reading desc, links.statement desc
        ) as age
    from links
    inner join stated_events on links.statement = stated_events.rowid
    left join sources on stated_events.source = sources.source;

-- What the user says of the one event that a command shows, in the variable event_options.
create or replace macro event_options() as
getvariable('event_options')::struct(
    system varchar, rounds integer, games_per_round integer, scoring double[], tiebreaks varchar[]
);

-- One row per event of these edition_days: what chessq was told of it, by the user or else by a source.
-- `is_stale` says that the pool's games go on for weeks after its last, beyond any pause of its own.
-- A command that cuts the later rounds off sets the last two columns.
create or replace macro told_facts(some_days, sides) as table
    with from_games as (
        select
            pool,
            event,
            max(event_rounds) as rounds,
            mode(event_type order by event_type) as event_type,
            bool_or(is_listed_bye) as lists_byes
        from query_table(sides)
        group by pool, event
    ),

    from_sources as (
        select
            pool,
            event,
            arg_min(scoring, age) as scoring,
            arg_min(list_filter(tiebreaks, lambda code: code != 'PTS'), age) as tiebreaks,
            bool_or(is_over) as is_over,
            bool_or(lists_byes) as lists_byes
        from statements_on(sides)
        group by pool, event
    ),

    spans as (
        select
            pool,
            event,
            any_value(tagged) as tagged,
            min(played_on) as first_day,
            max(played_on) as last_day,
            coalesce(max(pause), 0) as longest_pause
        from (
            select
                *,
                played_on - lag(played_on) over (partition by pool, event order by played_on) as pause
            from query_table(some_days)
        )
        group by pool, event
    ),

    horizons as (
        select
            pool,
            max(played_on) as horizon
        from edition_days
        group by pool
    )

    select
        spans.pool,
        spans.event,
        coalesce((event_options()).system, users.system) as users_system,
        coalesce(users_system, system_named(from_games.event_type)) as system,
        coalesce((event_options()).rounds, users.rounds) as users_rounds,
        coalesce(users_rounds, from_games.rounds) as rounds,
        coalesce((event_options()).games_per_round, users.games_per_round) as games_per_round,
        coalesce((event_options()).scoring, users.scoring) as users_scoring,
        coalesce(users_scoring, from_sources.scoring, [1, 0.5, 0])::double[] as scoring,
        coalesce((event_options()).tiebreaks, users.tiebreaks) as users_tiebreaks,
        coalesce(users_tiebreaks, from_sources.tiebreaks, []) as tiebreaks,
        -- The organiser's table is for the organiser's rules.
        coalesce(users_scoring = coalesce(from_sources.scoring, [1, 0.5, 0]), true) as trusts_points,
        from_sources.is_over as is_told_over,
        from_games.lists_byes or from_sources.lists_byes is true as lists_byes,
        coalesce(horizon - spans.last_day > greatest(21, 2 * spans.longest_pause), false) as is_stale,
        false as is_cut,
        false as is_split_later
    from spans
    inner join from_games on spans.pool = from_games.pool and spans.event = from_games.event
    left join from_sources on spans.pool = from_sources.pool and spans.event = from_sources.event
    left join horizons on spans.pool = horizons.pool
    left join remembered_events as users
        on spans.pool = users.pool and spans.tagged = users.event
            and coalesce(users.day between spans.first_day and spans.last_day, spans.first_day is null)
    qualify row_number() over (partition by spans.pool, spans.event order by users.day desc) = 1;
