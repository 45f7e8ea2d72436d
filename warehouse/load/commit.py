"""Stores what was staged, together with its positions, in one transaction."""

import json
from collections.abc import Sequence

from duckdb import DuckDBPyConnection as Connection

from ...crawler.batch import Position
from ..database import rows
from ..definitions import read_sql, run, steps

ROW_GROUP = 122_880  # the rows that DuckDB stores together


def commit(connection: Connection, unwanted: Sequence[str] = (), only_kept: bool = False) -> int:
    """Store the staged records, take the `unwanted` sources out, and give the change in games."""
    # Packing row groups together would compress a large batch twice.
    is_large = _count(connection, "staged") >= ROW_GROUP
    connection.execute("set max_vacuum_tasks = 0" if is_large else "reset max_vacuum_tasks")
    connection.begin()
    before = _count(connection, "games")
    run(connection, "store/0_workbench", "store/2_sources")
    if unwanted:
        connection.execute("set variable unwanted = ?", [list(unwanted)])
        connection.execute("set variable only_kept = ?", [only_kept])
        run(connection, "store/forget")
    run(connection, "store/3_arrivals")
    if _count(connection, "holders_in_doubt"):
        run(connection, "store/4_holders")
    _place(connection)
    if _count(connection, "current_sources where overrules"):
        run(connection, "store/8_kept")
    if _count(connection, "(from touched limit 1)"):
        run(connection, *steps("derive"))
    after = _count(connection, "games")
    connection.execute(f"update chessq set games_stored = {after}")
    connection.commit()
    return after - before


def _place(connection: Connection) -> None:
    """Make games of the new records and of those lifted, with every stored record that they might match."""
    _lift(connection)
    run(connection, "store/6_suspects")
    if _count(connection, "lifted"):
        run(connection, "store/7_neighbours")
        while _lift(connection):
            run(connection, "store/7_neighbours")
        run(connection, "merge/1_members")
        if _count(connection, "pairs"):
            run(connection, "merge/2_matches")
        run(connection, "merge/3_placed", "merge/4_merged", "merge/5_edits")


def _lift(connection: Connection) -> bool:
    if is_wanted := _count(connection, "wanted") > 0:
        run(connection, "store/5_lift")
    return is_wanted


def positions(connection: Connection) -> dict[str, Position]:
    stored = rows(connection, read_sql("queries/positions"))
    return {row.pop("source"): Position(**row | {"cursor": json.loads(row["cursor"])}) for row in stored}


def given_pools(connection: Connection) -> dict[str, str]:
    """What --pool said of each source, when it last did."""
    return dict(
        connection.execute("select source, given_pool from sources where given_pool is not null").fetchall()
    )


def _count(connection: Connection, relation: str) -> int:
    return connection.execute(f"select count(*) from {relation}").fetchall()[0][0]
