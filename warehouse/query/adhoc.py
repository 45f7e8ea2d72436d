"""Runs a user's own query, which may read but never write."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from glob import glob
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation
from duckdb import StatementType

from ...crawler.errors import ChessqError
from ..database import literal

_CONTROL_CHARACTERS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}]"
# The warehouse is attached read-only, so CREATE can make only temporary things. PIVOT is MULTI.
_HARMLESS = {
    StatementType.SELECT,
    StatementType.SET,
    StatementType.CREATE,
    StatementType.MULTI,
}
_FORMULA = r"^(\s*[-+=@]|\t)"
_OPTIONS = {"json": "format json, array true", "csv": "format csv, header true", "parquet": "format parquet"}
_NUMBERS = {"float", "double", "decimal", "hugeint", "uhugeint"}
_NUMBERS |= {f"{sign}{size}" for sign in ("", "u") for size in ("tinyint", "smallint", "integer", "bigint")}


@contextmanager
def result_of(connection: Connection, text: str) -> Iterator[Relation]:
    """The rows of the last statement. `set variable` and other queries may stand before it."""
    try:
        kinds = [statement.type for statement in connection.extract_statements(text)]
        result = connection.sql(text) if set(kinds) <= _HARMLESS else None
        if result is None:
            raise ChessqError(
                "chessq sql is read-only, and its last statement must be a query. "
                "For anything else, use the duckdb shell."
            )
        yield result
    except duckdb.Error as error:
        raise ChessqError(*str(error).splitlines()) from error


def named_files(text: str) -> list[Path]:
    """The files that the query's quoted texts name."""
    quoted = [
        single.replace("''", "'") or double
        for single, double in re.findall(r"'((?:[^']|'')*)'|\"([^\"]*)\"", text)
    ]
    patterns = [str(Path.home()) + name[1:] if name.startswith("~") else name for name in quoted]
    return [Path(file) for pattern in patterns for file in glob(pattern)]  # noqa: PTH207 (it may be absolute)


def is_number(result: Relation, index: int) -> bool:
    return result.types[index].id in _NUMBERS


def as_text(result: Relation) -> Relation:
    return result.project(", ".join(f"#{index + 1}::varchar" for index in range(len(result.columns))))


def export(connection: Connection, result: Relation, kind: str, target: Path) -> None:
    if kind != "parquet":
        cells = [_cell(result, index, kind) for index in range(len(result.columns))]
        names = [re.sub(_FORMULA, r"'\1", name) if kind == "csv" else name for name in result.columns]
        names = ['"' + name.replace('"', '""') + '"' for name in names]
        result = result.project(
            ", ".join(f"{cell} as {name}" for cell, name in zip(cells, names, strict=True))
        )
    connection.register("chessq_result", result)
    connection.execute(f"copy chessq_result to {literal(target)} ({_OPTIONS[kind]})")


def _cell(result: Relation, index: int, kind: str) -> str:
    """JSON has no NaN. In CSV, text must not run as a spreadsheet's formula or a terminal's escape."""
    cell = f"#{index + 1}"
    if kind == "json":
        return f"finite({cell})" if result.types[index].id in ("float", "double") else cell
    if is_number(result, index) or result.types[index].id in ("boolean", "date", "timestamp"):
        return cell
    cell += "::varchar"
    harmless = f"regexp_replace({cell}, '{_CONTROL_CHARACTERS}', '\ufffd', 'g')"
    changed = rf"regexp_replace({harmless}, '{_FORMULA}', '''\1')"
    return f"if({cell} >= 'A' and regexp_full_match({cell}, '[ -~]*'), {cell}, {changed})"
