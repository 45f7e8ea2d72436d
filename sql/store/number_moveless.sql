-- Identical rows without moves are different games, so each is keyed by how many came before it in its file.
-- Rows without names can also be equal by chance in two files, so their keys include the first such row.
update sources set first_nameless_row = openings.row_key
from (
    select
        batch_sources.source,
        arg_min(staged.game_key, staged.record) as row_key
    from staged
    inner join batch_sources on staged.source_number = batch_sources.source_number
    where staged.is_moveless and staged.white is null and staged.black is null
    group by batch_sources.source
) as openings
where sources.source = openings.source and sources.first_nameless_row is null;

create or replace temp table batch_moveless as
select
    staged.rowid as staged_row,
    batch_sources.source,
    batch_sources.is_finished,
    staged.record,
    staged.game_key as row_key,
    case when staged.white is null and staged.black is null then sources.first_nameless_row end as file_key
from staged
inner join batch_sources on staged.source_number = batch_sources.source_number
inner join sources on batch_sources.source = sources.source
where staged.is_moveless;

update staged set
    game_key = stable_key(concat(numbered.row_key, '|', numbered.file_key, '|', numbered.occurrence))
from (
    with earlier_rows as (
        select
            moveless_rows.source,
            moveless_rows.row_key,
            count(*) as earlier
        from moveless_rows
        inner join batch_sources
            on moveless_rows.source = batch_sources.source
                and moveless_rows.record < batch_sources.first_record
        where moveless_rows.row_key in (select batch_moveless.row_key from batch_moveless)
        group by moveless_rows.source, moveless_rows.row_key
    )

    select
        staged_row,
        row_key,
        file_key,
        coalesce(earlier, 0) + row_number() over (partition by source, row_key order by record) as occurrence
    from batch_moveless
    left join earlier_rows using (source, row_key)
) as numbered
where staged.rowid = numbered.staged_row;
