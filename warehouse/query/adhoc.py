"""Runs a user's own query, which may read but never write."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection
from duckdb import DuckDBPyRelation as Relation
from duckdb import StatementType

from ...crawler.errors import ChessqError
from ..database import literal
from ..text import CONTROL_CHARACTERS
from .lock import OPEN_SETTINGS, lock, words

# The warehouse is attached read-only, so CREATE can make only temporary things. PIVOT is MULTI.
_HARMLESS = {
    StatementType.SELECT,
    StatementType.SET,
    StatementType.CREATE,
    StatementType.MULTI,
}
_ADVICE = {
    "file system operations are disabled": (
        "chessq sql is read-only: --output saves a result. It reads only files that exist and stand in "
        "the query by name or pattern, as in 'tables/*.csv', and none if the query uses copy or query()."
    ),
    "configuration has been locked": (
        f"chessq sql is read-only. It can set variables and these settings: {', '.join(OPEN_SETTINGS)}."
    ),
    "Out of Memory": "To give it more memory, start the query with: set memory_limit = '4GB';",
}
_FORMULA = r"^(\s*[-+=@]|\t)"
_OPTIONS = {"csv": "format csv, header true", "parquet": "format parquet"}
_JSON_ROWS = 2048
_NUMBERS = {"float", "double", "decimal", "hugeint", "uhugeint"}
_NUMBERS |= {f"{sign}{size}" for sign in ("", "u") for size in ("tinyint", "smallint", "integer", "bigint")}


@contextmanager
def result_of(connection: Connection, text: str, output: Path | None = None) -> Iterator[Relation]:
    """The rows of the last statement. The connection stays locked, and can write to `output` alone."""
    try:
        lock(connection, text, output)
        kinds = [statement.type for statement in connection.extract_statements(text)]
        result = connection.sql(_without_ending(text)) if set(kinds) <= _HARMLESS else None
        if result is None:
            raise ChessqError(
                "chessq sql is read-only, and its last statement must be a query. "
                "For anything else, use the duckdb shell."
            )
        yield result
    except (duckdb.InterruptException, BrokenPipeError):
        raise
    except OSError as error:
        raise ChessqError(f"Cannot write the result: {error.strerror}.") from error
    except duckdb.Error as error:
        advice = [advice for sign, advice in _ADVICE.items() if sign in str(error)]
        lines = str(error).splitlines()
        raise ChessqError(*(lines[:1] if advice else lines), *advice) from error


def _without_ending(text: str) -> str:
    """DuckDB cannot build on a query that has a comment after its last semicolon."""
    return text[: max((end for end, word in words(text).items() if word != ";"), default=0)]


def is_number(result: Relation, index: int) -> bool:
    return result.types[index].id in _NUMBERS


def as_text(result: Relation) -> Relation:
    return result.project(", ".join(f"#{index + 1}::varchar" for index in range(len(result.columns))))


def export(connection: Connection, result: Relation, kind: str, target: Path) -> None:
    if kind != "parquet":
        cells = [_cell(result, index, kind) for index in range(len(result.columns))]
        names = [_heading(name) if kind == "csv" else name for name in result.columns]
        names = ['"' + name.replace('"', '""') + '"' for name in names]
        result = result.project(
            ", ".join(f"{cell} as {name}" for cell, name in zip(cells, names, strict=True))
        )
    connection.register("chessq_result", result)
    if kind == "json":
        _write_json(connection.execute("select to_json(chessq_result) from chessq_result"), target)
    else:
        connection.execute(f"copy chessq_result to {literal(target)} ({_OPTIONS[kind]})")


def _write_json(objects: Connection, target: Path) -> None:
    """COPY would hold the text of 120,000 rows on each thread, and these rows repeat every heading."""
    with target.open("w", encoding="utf-8", newline="") as file:
        file.write("[")
        separator = "\n\t"
        while rows := objects.fetchmany(_JSON_ROWS):
            file.write(separator + ",\n\t".join(text for (text,) in rows))
            separator = ",\n\t"
        file.write("\n]\n")


def _heading(name: str) -> str:
    return re.sub(_FORMULA, r"'\1", re.sub(f"[{CONTROL_CHARACTERS}]", "\ufffd", name))


def _cell(result: Relation, index: int, kind: str) -> str:
    """JSON has no NaN. In CSV, text must not run as a spreadsheet's formula or a terminal's escape."""
    cell = f"#{index + 1}"
    if kind == "json":
        return f"finite({cell})" if result.types[index].id in ("float", "double") else cell
    if is_number(result, index) or result.types[index].id in ("boolean", "date", "timestamp"):
        return cell
    cell += "::varchar"
    harmless = f"regexp_replace({cell}, '[{CONTROL_CHARACTERS}]', '\ufffd', 'g')"
    changed = rf"regexp_replace({harmless}, '{_FORMULA}', '''\1')"
    return f"if({cell} >= 'A' and regexp_full_match({cell}, '[ -~]*'), {cell}, {changed})"
