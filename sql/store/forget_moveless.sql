-- Rows are remembered only while their file is being read, and only up to where the reading stands.
delete from moveless_rows
using batch_sources
where
    moveless_rows.source = batch_sources.source
    and (batch_sources.is_finished or moveless_rows.record >= batch_sources.first_record);
