-- What this import must say of each file that it read: the games that the file no longer holds, and the dates
-- that could have the day or the month first.
select
    source,
    count(*) filter (where is_kept and finished and source != 'stdin') as kept,
    count(*) filter (where not is_kept and played_on is null) as ambiguous_dates
from all_records
inner join sources using (source)
where sources.read_at = getvariable('run_at') and (is_kept or ambiguous_day is not null)
group by source
order by source;
