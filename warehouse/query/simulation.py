"""A warehouse in memory, filled with simulated games."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from .. import schema
from ..database import session
from ..definitions import read_sql


@contextmanager
def simulated(seed: int) -> Iterator[Connection]:
    with session() as connection:
        connection.execute("attach ':memory:' as warehouse; use warehouse")
        schema.upgrade(connection, Path(":memory:"))
        connection.execute("set variable seed = ?", [seed])
        connection.execute(read_sql("queries/simulate"))
        yield connection
