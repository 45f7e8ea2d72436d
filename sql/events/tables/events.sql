-- The steps from games to tables, for every event at once. A command takes them for the events that it shows.
-- `wanted` names one of the last three, and the other two are not worked out.
create or replace macro of_every_event(wanted) as table
    with all_sides as (select * from event_sides('edition_days')),

    all_told as (select * from told_facts('edition_days', 'all_sides')),

    all_shapes as (select * from event_shapes('all_sides', 'all_told')),

    all_numbered as (select * from numbered_sides('all_sides', 'all_shapes')),

    all_described as (select * from describe_events('all_numbered', 'all_shapes')),

    all_lines as (select * from stated_lines('all_sides')),

    all_events as (select * from events_of('edition_days', 'all_described')),

    all_standings as (select * from standings_of('all_numbered', 'all_described', 'all_lines')),

    all_teams as (select * from teams_of('all_numbered', 'all_described'))

    select * from query_table(wanted);

create or replace view events as select * from of_every_event('all_events');
comment on view events is 'One row per pool and event, latest first.';

create or replace view standings as select * from of_every_event('all_standings');
comment on view standings is 'One row per player in an event, in order of rank.';

create or replace view team_standings as select * from of_every_event('all_teams');
comment on view team_standings is 'One row per team in an event, in order of rank.';
