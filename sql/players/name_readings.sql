-- "Novak, Ana" can be read in one way. "Ana Novak" has no comma, so either word may be the surname.
create or replace view name_readings as
with spellings as (
    select
        spelling,
        spelling_key,
        sum(games) as games
    from stored_names
    group by spelling, spelling_key
),

split_names as (
    select
        *,
        contains(spelling, ',') as has_comma,
        plain_words(split_part(spelling, ',', 1)) as first_part,
        string_split(first_part, ' ') as words,
        -- A positive cut leaves the surname first, a negative one last.
        unnest(case when has_comma then [0] else [1, -1, 2, -2, 3, -3] end) as cut
    from spellings
    where not is_whole_name(spelling)
)

select
    spelling,
    spelling_key,
    games,
    has_comma,
    case
        when cut = 0 then replace(first_part, ' ', '')
        when cut > 0 then array_to_string(words[:cut], '')
        else array_to_string(words[cut:], '')
    end as surname,
    case
        when cut = 0 then plain_words(spelling[strpos(spelling, ',') + 1:])
        when cut > 0 then array_to_string(words[cut + 1:], ' ')
        else array_to_string(words[:cut - 1], ' ')
    end as given
from split_names
where abs(cut) < len(words);
comment on view name_readings is
'Internal. One row per spelling of a real name, FIDE id and way to read it as a surname and given names.';
