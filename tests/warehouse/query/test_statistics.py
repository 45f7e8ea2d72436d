import duckdb
import pytest

from chessq.warehouse.database import attached, session
from chessq.warehouse.query import statistics


def test_a_view_that_cannot_spill_gets_the_memory_that_it_needs(chessq, monkeypatch):
    monkeypatch.setattr(statistics, "MEMORY_LIMIT", "40MB")
    with session() as connection, attached(connection, chessq.db, write=True):
        connection.execute("create or replace view pools as select len(list(range)) from range(8_000_000)")
        statistics.share_work(connection, ["pools"])
        assert connection.execute("from temp.pools").fetchall() == [(8_000_000,)]
        with pytest.raises(duckdb.OutOfMemoryException):
            connection.execute("from warehouse.main.pools").fetchall()
