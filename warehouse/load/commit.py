"""Cleans batches of raw tags and commits them together with their positions."""

import json
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from ...crawler.batch import Batch, Position
from ...crawler.pgn.columns import integers
from ...crawler.tags import TAGS
from .. import Row
from ..database import rows
from ..definitions import needed_by, read_sql, steps

ROW_GROUP = 122_880  # the rows that DuckDB stores together
_SOURCE_COLUMNS = """[{
    "source_number": "integer", "source": "varchar", "cursor": "varchar",
    "version": "varchar", "options": "varchar", "records": "bigint", "dropped": "bigint",
    "finished": "boolean", "is_archive": "boolean",
    "first_record": "bigint", "is_finished": "boolean", "is_known_file": "boolean"
}]"""


class _ArrowStream:
    """Hands DuckDB a table by the C interface alone. Given the table itself, it imports much of pyarrow."""

    def __init__(self, table: pa.Table) -> None:
        self.__arrow_c_stream__ = table.__arrow_c_stream__
        self.__arrow_c_schema__ = table.schema.__arrow_c_schema__


def prepare(connection: Connection) -> None:
    connection.execute(needed_by(*steps("clean"), "store/key_macros") + read_sql("store/key_macros"))


def stage(connection: Connection, batches: Sequence[Batch]) -> Row | None:
    """Clean the batches into temporary tables, and say what they hold. This needs no warehouse."""
    sources: dict[str, Row] = {}
    tables = []
    for batch in batches:
        first = batch.first_record or 0
        source = sources.setdefault(
            batch.source,
            {"source_number": len(sources), "source": batch.source, "first_record": first},
        )
        source |= asdict(batch.position) | {"cursor": json.dumps(batch.position.cursor)}
        source["is_finished"] = batch.position.finished
        source["is_known_file"] = source["first_record"] > 0 or batch.position.version is not None
        if batch.games is not None and len(batch):
            records = np.arange(first, first + len(batch))
            numbers = np.full_like(records, source["source_number"])
            games = batch.games.append_column("record", integers(records))
            tables.append(games.append_column("source_number", integers(numbers)))
    connection.execute(
        "create or replace temp table batch_sources as "
        f"select unnest(from_json(?, '{_SOURCE_COLUMNS}'), recursive := true)",
        [json.dumps(list(sources.values()))],
    )
    if not tables:
        return None
    raw = pa.concat_tables(tables, promote_options="default")
    if raw.num_rows < 200 * len(tables):
        raw = raw.combine_chunks()
    connection.register("arrow_tags", _ArrowStream(raw))
    columns = [
        f"case when {name} != '' then {name} end as {name}"
        if name in raw.column_names
        else f"null::varchar as {name}"
        for name in TAGS
    ]
    connection.execute(
        "create or replace temp view raw_tags as "
        f"select source_number, record, plies, fingerprint, {', '.join(columns)} from arrow_tags"
    )
    for step in [*steps("clean"), "store/staged"]:
        connection.execute(read_sql(step))
    connection.unregister("arrow_tags")
    return rows(connection, read_sql("store/batch_summary"))[0]


def commit(connection: Connection, staged: Row | None) -> int:
    """Store what `stage` left, in one transaction, and say how many games are new."""
    # Packing row groups together would compress a large batch twice.
    is_large = staged is not None and staged["games"] >= ROW_GROUP
    connection.execute("set max_vacuum_tasks = 0" if is_large else "reset max_vacuum_tasks")
    connection.begin()
    before = _count(connection, "games")
    _run(connection, "positions")
    if staged and staged["moveless"]:
        _run(connection, "number_moveless")
    _run(connection, "forget_moveless")
    if staged:
        _store_games(connection, staged)
    after = _count(connection, "games")
    connection.execute(f"update chessq set games_stored = {after}")
    connection.commit()
    return max(after - before, 0)


def _store_games(connection: Connection, staged: Row) -> None:
    if staged["moveless"]:
        _run(connection, "remember_moveless")
    if staged["without_lichess_id"]:
        _run(connection, "link_copies")
        if _count(connection, "key_changes"):
            _run(connection, "change_keys")
    for name in ["first_day", "last_day"]:
        connection.execute(f"set variable {name} = ?", [staged[name]])
    _run(connection, "new_games")
    if _count(connection, "repeated_keys"):
        _run(connection, "merge_copies")
    connection.execute("create or replace temp table touched as from games where game_key < 0")
    for step in steps("derive"):
        connection.execute(read_sql(step))
    connection.execute("drop table staged")


def positions(connection: Connection) -> dict[str, Position]:
    stored = rows(connection, read_sql("queries/positions"))
    return {row.pop("source"): Position(**row | {"cursor": json.loads(row["cursor"])}) for row in stored}


def _run(connection: Connection, step: str) -> None:
    connection.execute(read_sql(f"store/{step}"))


def _count(connection: Connection, table: str) -> int:
    return connection.execute(f"select count(*) from {table}").fetchall()[0][0]
