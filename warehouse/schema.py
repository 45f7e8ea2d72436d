"""Brings a database up to date: forward migrations for tables, and a fresh copy of every view and macro."""

from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from . import definitions
from .definitions import read_sql
from .errors import WarehouseError

MIGRATIONS = definitions.steps("migrations")


def _version(connection: Connection, path: Path) -> tuple[int, str]:
    try:
        ((version, digest),) = connection.execute(
            "select schema_version, definitions_digest from chessq"
        ).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, ValueError):
        if connection.execute("from information_schema.tables where table_catalog = 'warehouse'").fetchone():
            raise WarehouseError(
                f"{path} is a database, but not a chessq warehouse. Name another file with --db."
            ) from None
        return 0, ""
    if version > len(MIGRATIONS):
        raise WarehouseError(
            f"{path} was written by a newer chessq (schema version {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Upgrade chessq."
        )
    return version, digest


def is_current(connection: Connection, path: Path) -> bool:
    """Whether the warehouse needs no upgrade. Raises if it is not ours to touch."""
    return _version(connection, path) == (len(MIGRATIONS), definitions.digest())


def upgrade(connection: Connection, path: Path) -> None:
    """Upgrade in one transaction. Tables and views that users added are left alone."""
    version, _ = _version(connection, path)
    connection.begin()
    for migration in MIGRATIONS[version:]:
        connection.execute(read_sql(migration))
    for name in definitions.in_order(*definitions.defined().values()):
        connection.execute(read_sql(name))
    connection.execute(
        f"update chessq set schema_version = {len(MIGRATIONS)}, definitions_digest = '{definitions.digest()}'"
    )
    connection.commit()
