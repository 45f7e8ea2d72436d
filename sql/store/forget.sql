-- Marks the sources in the variable `unwanted` for removal: whole, or only their kept games.
insert into outgoing
select
    source,
    reading + 1 as before_reading,
    getvariable('only_kept') as only_kept
from sources
where source in getvariable('unwanted');

-- An archive that loses a member must be read again.
update sources set cursor = null
where not getvariable('only_kept') and is_archive and exists (
        select 1 from outgoing
        where starts_with(outgoing.source, sources.source || '/')
    );

delete from sources
where not getvariable('only_kept') and source in getvariable('unwanted');
