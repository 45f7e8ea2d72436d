alter table games add column speed varchar;
alter table games add column opening varchar;
alter table games add column started_at timestamp;
alter table games add column stated_speed varchar;
alter table games add column pool_basis varchar;
alter table games add column stated_after boolean;
alter table games add column rated_after boolean;
alter table games add column owner varchar;
alter table games add column white_change integer;
alter table games add column break_in_history varchar;

alter table sources add column version varchar;
alter table sources add column options varchar default '';
alter table sources add column records bigint default 0;
alter table sources add column dropped bigint default 0;
alter table sources add column finished boolean default false;
alter table sources add column is_archive boolean default false;
alter table sources add column cursor varchar;
alter table sources drop column resume_position;
