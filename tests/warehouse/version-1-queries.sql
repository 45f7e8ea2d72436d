-- The ten queries of the manual of chessq 0.1, which must keep running.

set variable since = 2005;
select pool, games, gap_factor, gap_factor_se, white_advantage from elo_fit;

select pool, (white_elo + black_elo) // 200 * 100 as level, count(*) as games, avg((white_score = 0.5)::int) as draws
from rated_games group by all order by all;

select white, black, rating_diff, white_score, event, link
from rated_games order by abs(white_score - expected_score) desc limit 10;

select pool, player, count(*) as games, avg(surplus) as surplus
from (
    select pool, unnest([white, black]) as player, unnest([1, -1]) * (white_score - expected_score) as surplus
    from rated_games
)
group by all having games >= 20 order by surplus desc limit 10;

select pool, eco, count(*) as games, avg(white_score - expected_score) as surplus
from rated_games group by all having games >= 50 order by surplus desc limit 10;

set variable player_names = (select spellings from find_players('carlsen') limit 1);
select pool, part, games, score, expected_score, performance from player_record;

with by_decade as (select *, year // 10 * 10 as slice from rated_games)
select pool, slice, games, gap_factor, gap_factor_se from fit_by('by_decade');

select pool, win, draw, loss from predict(2100, 2000);

select range as gap, expected_score(gap, 0) as elo, fide_table(gap) as fide from range(0, 801, 100);

select source, pool, left_out, count(*) as games from selected_games group by all order by all;
