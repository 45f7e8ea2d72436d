-- The backtest's rating period. Change it with, for instance, `set variable period = 'week'`.
create or replace macro backtest_period() as coalesce(getvariable('period')::varchar, 'month');
