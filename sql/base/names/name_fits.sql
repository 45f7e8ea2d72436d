-- One row per two spellings of which one may be short for the other, going by their letters alone.
-- Each name lists the few ways in which it can be shortened, and other names are looked up in those lists.
-- So the cost grows with the number of names, and not with the number of pairs that share a surname.
create or replace macro name_fits(some_names) as table
    with all_readings as (
        select
            *,
            hash(surname, left(given, 1)) as family
        from name_readings(some_names)
    ),

    -- Only a name that shares its surname and first initial with another can fit one.
    relatives as (
        select * from all_readings
        where
            family in (
                select kin.family from all_readings as kin
                where length(kin.surname) > 1
                group by kin.family
                having min(kin.owner) < least(max(kin.owner), 0)
            )
    ),

    readings as (
        select
            *,
            given_letters(given) as letters,
            length(surname || letters) as name_length,
            -- How firmly the owner is known: by a name alone, by a roster, by a FIDE id, or by both.
            is_listed::integer + 2 * (owner > 0)::integer as firmness,
            -- Müller is fuller than Muller and Mueller, so that both find it.
            (name_length, firmness, strlen(spelling) > length(spelling), games, owner) as fullness,
            name_length = max(name_length) over (partition by owner) as is_fullest
        from relatives
    ),

    forms as (
        select
            *,
            unnest(short_forms(given) || list_transform(cut_forms(given), lambda cut: undoubled(cut)))
                as form,
            unnest([false, false, false, false, false, true, true, true]) as is_cut_off
        from readings
    ),

    -- A form that fits a crowd says too little about who is meant.
    telling_forms as (
        select * from forms
        where form is not null
        qualify count(*) over (partition by surname, form, form = letters) <= 200
    )

    select
        brief.spelling as brief_spelling,
        brief.owner as brief_key,
        brief.firmness as brief_firmness,
        fuller.spelling as fuller_spelling,
        fuller.owner as fuller_key,
        fuller.firmness as fuller_firmness,
        brief.is_listed or fuller.is_listed as is_listed,
        bool_or(brief.name_length = fuller.name_length) as is_same_name,
        bool_or(replace(brief.given, ' ', '') = replace(fuller.given, ' ', '')) as has_same_letters,
        bool_or(regexp_matches(brief.given, '[^ ]{2}|^$')) as is_written_out,
        bool_and(fuller.is_cut_off) as is_cut_off
    from readings as brief
    inner join telling_forms as fuller on brief.surname = fuller.surname and brief.letters = fuller.form
    where
        brief.fullness < fuller.fullness
        and brief.owner != fuller.owner
        -- Two FIDE ids are never one person, nor are two rows of a roster.
        and least(brief.owner, fuller.owner) < 0
        and not (brief.is_listed and fuller.is_listed)
        and (brief.firmness = 0 or brief.is_fullest or brief.name_length = fuller.name_length)
        and (
            not fuller.is_cut_off
            or (contains(brief.spelling, ',') and list_contains(cut_forms(fuller.given), brief.given))
        )
    group by all;
