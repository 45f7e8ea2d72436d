-- Each name lists the few ways in which it can be shortened, and other names are looked up in those lists.
-- So the cost grows with the number of names, and not with the number of pairs that share a surname.
-- Plain words hold only letters, digits and spaces, so [^\d ] is a letter. It compiles far faster than \pL.
create or replace view name_fits as
with all_readings as materialized (
    select
        *,
        hash(surname, left(given, 1)) as family
    from name_readings
),

-- Only a name that shares its surname and first initial with another can fit one. Two FIDE ids never do.
relatives as (
    select * from all_readings
    where
        family in (
            select kin.family from all_readings as kin
            where length(kin.surname) > 1 and kin.given != ''
            group by kin.family
            having count(*) > 1 and min(kin.spelling_key) < 0
        )
),

readings as materialized (
    select
        *,
        string_split(undoubled(given), ' ') as names,
        replace(undoubled(given), ' ', '') as letters,
        -- A number is never shortened: "Player 1" is not "Player 12".
        regexp_replace(given, '([^\d ])[^ ]* ?| ', '\1', 'g') as initials,
        length(surname || letters) as name_length,
        (name_length, spelling_key > 0, games, spelling_key) as fullness,
        name_length = max(name_length) over (partition by spelling_key) as is_fullest
    from relatives
),

-- "John Adam" may stand as itself, John, John A, J A or J. Cut off after two to four letters, it gives Jo.
forms as (
    select
        *,
        unnest([
            letters,
            names[1],
            names[1] || regexp_extract(names[2], '^[^\d ]|.*'),
            initials,
            regexp_extract(given, '^[^\d ]|^[^ ]*'),
            regexp_extract(names[1], '^([^\d ]{2})[^\d ]{2}', 1),
            regexp_extract(names[1], '^([^\d ]{3})[^\d ]{2}', 1),
            regexp_extract(names[1], '^([^\d ]{4})[^\d ]{2}', 1)
        ]) as form,
        unnest([false, false, false, false, false, true, true, true]) as is_cut_off
    from readings
),

-- A form that fits a crowd says too little about who is meant.
telling_forms as (
    select * from forms
    qualify count(*) over (partition by surname, form, form = letters) <= 200
)

select
    brief.spelling as brief_spelling,
    brief.spelling_key as brief_key,
    fuller.spelling as fuller_spelling,
    fuller.spelling_key as fuller_key,
    brief.name_length = fuller.name_length as is_same_name,
    bool_and(fuller.is_cut_off) as is_cut_off
from readings as brief
inner join telling_forms as fuller on brief.surname = fuller.surname and brief.letters = fuller.form
where
    brief.fullness < fuller.fullness
    and (brief.spelling_key < 0 or (fuller.spelling_key < 0 and brief.is_fullest))
    and (not fuller.is_cut_off or (brief.has_comma and starts_with(fuller.given, brief.given)))
group by all;
comment on view name_fits is
'Internal. One row per two spellings of which one may be short for the other, going by their letters alone.';
