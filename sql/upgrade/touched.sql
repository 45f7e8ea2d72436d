-- What depends on other games is derived for every game of version 1, as if it had just been added.
create or replace temp table touched as
select columns('^(source|pool|event|year|stated_.*|rated_after|(white|black)(_first|_last)?)$') from games
where game_key < 0;
