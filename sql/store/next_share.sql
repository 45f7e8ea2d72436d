-- As many of the waiting games as can be worked out in memory at once.
create or replace temp table wanted as
select game_key from waiting
order by game_key
limit getvariable('share_of_games');

delete from waiting
where game_key <= (select max(wanted.game_key) from wanted);
