-- The family of an opening. It goes by the ECO code, which all sources write alike. Without a code it is the
-- opening's name up to its variation: "Sicilian Defense: Najdorf Variation" gives "Sicilian Defence".
create or replace macro opening_family(opening, eco) as
case
    when not coalesce(regexp_matches(eco, '^[A-E]\d\d'), false)
        then nullif(replace(trim(regexp_extract(opening, '^[^:,]*')), 'Defense', 'Defence'), '')
    when eco < 'A04' then 'Other first moves'
    when eco < 'A10' then 'Reti Opening'
    when eco < 'A40' then 'English Opening'
    when eco < 'A56' then 'Queen''s Pawn Game'
    when eco < 'A80' then 'Benoni Defence'
    when eco < 'B00' then 'Dutch Defence'
    when eco < 'B01' then 'King''s Pawn Game'
    when eco < 'B02' then 'Scandinavian Defence'
    when eco < 'B06' then 'Alekhine Defence'
    when eco < 'B10' then 'Pirc and Modern Defences'
    when eco < 'B20' then 'Caro-Kann Defence'
    when eco < 'C00' then 'Sicilian Defence'
    when eco < 'C20' then 'French Defence'
    when eco < 'C25' then 'King''s Pawn Game'
    when eco < 'C30' then 'Vienna Game'
    when eco < 'C40' then 'King''s Gambit'
    when eco < 'C41' then 'King''s Pawn Game'
    when eco < 'C42' then 'Philidor Defence'
    when eco < 'C44' then 'Petrov''s Defence'
    when eco < 'C46' then 'Scotch Game'
    when eco < 'C50' then 'Four Knights Game'
    when eco < 'C60' then 'Italian Game'
    when eco < 'D00' then 'Ruy Lopez'
    when eco < 'D06' then 'Queen''s Pawn Game'
    when eco < 'D10' then 'Queen''s Gambit Declined'
    when eco < 'D20' then 'Slav Defence'
    when eco < 'D30' then 'Queen''s Gambit Accepted'
    when eco < 'D43' then 'Queen''s Gambit Declined'
    when eco < 'D50' then 'Semi-Slav Defence'
    when eco < 'D70' then 'Queen''s Gambit Declined'
    when eco < 'E00' then 'Grunfeld Defence'
    when eco < 'E10' then 'Catalan Opening'
    when eco < 'E20' then 'Queen''s and Bogo-Indian Defences'
    when eco < 'E60' then 'Nimzo-Indian Defence'
    else 'King''s Indian Defence'
end;

create or replace view elo_fit_by_opening as
with games_by_opening as not materialized (
    select
        *,
        opening_family(opening, eco) as slice
    from counted_games
)

select * rename (slice as opening) from breakdown_by('games_by_opening')
order by pool asc, games desc, opening asc;
comment on view elo_fit_by_opening is
'One row per pool and family of openings, the most played first: the Elo fit.';
