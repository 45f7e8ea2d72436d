-- How a finding names another game than its own.
create or replace macro game_in_words(source, record, is_kept) as
case
    when is_kept then format('a game that {} no longer holds', parse_filename(source))
    else format('game {:,} of {}', record + 1, parse_filename(source))
end;

create or replace macro games_in_words(games) as
format('{:,} game{}', games::bigint, case when games = 1 then '' else 's' end);

-- What the import has already marked, and so takes no search. Games that went wrong together have one row.
create or replace view flagged_games as
with marked as (
    select
        stored_row as game,
        columns('^(game_key|source|record|event|white|white_score|set_aside|has_stray_date)$'),
        coalesce(played_on::varchar, year::varchar) as written_date
    from settled_games
    where has_stray_date or set_aside in ('sources disagree', 'two different results', 'against themselves')
),

disputes as (
    select
        game_key,
        string_agg(
            ['0-1', '1/2-1/2', '1-0'][(2 * white_score)::integer + 1]
            || ' in ' || game_in_words(source, record, is_kept),
            ', and ' order by source, record
        ) as results
    from copies
    where not is_withdrawn and game_key in (
            select marked.game_key from marked
            where marked.set_aside = 'sources disagree'
        )
    group by game_key
)

select
    'disputed result' as kind,
    marked.game,
    1::bigint as games,
    case
        when marked.set_aside = 'two different results' then 'Its Result tag and its moves end differently.'
        else format('The result is {}.', coalesce(disputes.results, 'disputed'))
    end as problem
from marked
left join disputes on marked.game_key = disputes.game_key
where marked.set_aside in ('sources disagree', 'two different results')
union all
select
    'against themselves' as kind,
    arg_min(game, (record, game)) as game,
    count(*) as games,
    format('{} has both sides of {}.', shown_name(white), games_in_words(count(*))) as problem
from marked
where set_aside = 'against themselves' and white_score is not null
group by source, white
union all
select
    'stray date' as kind,
    arg_min(game, (record, game)) as game,
    count(*) as games,
    format('The date {}, in {}, is far from the others of its file.', written_date, games_in_words(count(*)))
        as problem
from marked
where has_stray_date
group by source, event, written_date;
comment on view flagged_games is 'Internal. One row per thing that the import found wrong with stored games.';
