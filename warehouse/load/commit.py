"""Stores what was staged, together with its positions, in one transaction."""

import json
import math
from collections.abc import Sequence

from duckdb import DuckDBPyConnection as Connection

from ...crawler.batch import Position
from ..database import rows
from ..definitions import read_sql, run, steps

ROW_GROUP = 122_880  # the rows that DuckDB stores together
SHARE_OF_GAMES = ROW_GROUP
GAMES_MERGED_AT_ONCE = 40_000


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
    if _count(connection, "current_sources where reading > 1"):
        run(connection, "store/read_again")
    if _count(connection, "holders_in_doubt"):
        run(connection, "store/4_holders")
    _place(connection)
    if _count(connection, "current_sources where overrules"):
        run(connection, "store/8_kept")
    run(connection, "merge/touched")
    if _count(connection, "touched"):
        _derive(connection)
    after = _count(connection, "games")
    connection.execute(f"update chessq set games_stored = {after}")
    connection.commit()
    return after - before


def _place(connection: Connection) -> None:
    """Make games of the new records, and again of the stored games that are waiting."""
    _lift_share(connection)
    run(connection, "store/6_suspects")
    _merge(connection)
    while _lift_share(connection):
        _merge(connection)


def _lift_share(connection: Connection) -> bool:
    if is_waiting := _count(connection, "waiting") > 0:
        connection.execute(f"set variable share_of_games = {SHARE_OF_GAMES}")
        run(connection, "store/next_share", "store/5_lift")
    return is_waiting


def _merge(connection: Connection) -> None:
    """Make games of the lifted records, together with every stored record that they might match."""
    if not _count(connection, "lifted"):
        return
    run(connection, "store/7_neighbours")
    while _count(connection, "wanted"):
        run(connection, "store/5_lift", "store/7_neighbours")
    run(connection, "merge/1_members")
    if _count(connection, "pairs"):
        run(connection, "merge/2_matches")
    run(connection, "merge/3_placed")
    parts = math.ceil(_count(connection, "placed where preference = 1") / GAMES_MERGED_AT_ONCE)
    for part in range(parts):
        connection.execute(f"set variable parts = {parts}; set variable part = {part}")
        run(connection, "merge/4_merged", "merge/5_edits")
    connection.execute("create or replace temp table lifted as from lifted where false")


def _derive(connection: Connection) -> None:
    """Most commits have no ratings from after the game, and so nothing to rebuild."""
    run(connection, *steps("derive"))
    if _count(connection, "flipped_games") or _count(connection, "touched where rated_after"):
        run(connection, *steps("rebuild"))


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
