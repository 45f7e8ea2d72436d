create or replace temp table batch_ratings as
select
    written,
    read_rating(written) as number
from (select distinct unnest([white_elo, black_elo]) as written from raw_tags);

-- Chess.com gives an opening only as an address. /openings/Scotch-Game-Schmidt-Variation-5.Nc3 becomes
-- 'Scotch Game: Schmidt Variation', the form in which Lichess writes it.
create or replace temp table batch_openings as
select
    written,
    nullif(regexp_replace(
        replace(regexp_extract(written, '/openings/(?:Undefined)?(.*?)(-\d+\.|\.\.\.|-with-\d|$)', 1), '-', ' '),
        '^(.*?(?:Game|Defense|Opening|Attack|System|Lopez|Gambit)(?: Accepted| Declined)?)(?: (.+))?$', '\1: \2'
    ).rtrim(': '), '') as opening
from (select distinct eco_url as written from raw_tags);
