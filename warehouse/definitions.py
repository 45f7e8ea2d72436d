"""The SQL files: their text, and the order that the views and macros need."""

import re
import zlib
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from .. import sql

SQL = Path(sql.__file__).parent

_COMMENT = re.compile(r"(?m)--.*$|^comment on [^']*'(?:[^']|'')*';")
_DEFINED = re.compile(r"(?m)^create or replace (?:view|macro) (\w+)")
# A relation is read after `from` or `join`, or is handed to a macro by name. A macro is called.
_USED = re.compile(r"\b(?:from|join)\s+(\w+)\b(?!\.)|[(,]\s*'(\w+)'|\b(\w+)\(")


@cache
def read_sql(name: str) -> str:
    return (SQL / f"{name}.sql").read_text(encoding="utf-8")


def steps(folder: str) -> list[str]:
    """The files of a folder whose steps are numbered, in the order they run."""
    return [f"{folder}/{path.stem}" for path in sorted((SQL / folder).glob("[0-9]*.sql"))]


@cache
def defined() -> dict[str, str]:
    """The file of each view and macro that a warehouse holds."""
    files = [f"{path.parent.name}/{path.stem}" for path in sorted(SQL.glob("*/[a-z]*.sql"))]
    return {name: file for file in files for name in _DEFINED.findall(read_sql(file))}


@cache
def digest() -> str:
    """A short text that changes whenever a table, view, macro or comment does."""
    texts = list(map(read_sql, [*steps("migrations"), *dict.fromkeys(defined().values())]))
    texts += [path.read_text(encoding="utf-8") for path in sorted(SQL.rglob("columns.toml"))]
    return f"{zlib.crc32(''.join(texts).encode()):08x}"


@cache
def _files_used(file: str) -> frozenset[str]:
    words = {"".join(found) for found in _USED.findall(_COMMENT.sub("", read_sql(file)))}
    return frozenset(defined()[word] for word in words & defined().keys()) - {file}


def in_order(*files: str) -> list[str]:
    """These files and all that they use, each after those it uses."""
    graph: dict[str, list[str]] = {}
    waiting = list(files)
    while waiting:
        if (file := waiting.pop()) not in graph:
            graph[file] = sorted(_files_used(file))
            waiting += graph[file]
    return list(TopologicalSorter(graph).static_order())


def needed_by(*files: str) -> str:
    """The SQL of the views and macros that these files use, for a connection that has no warehouse."""
    return "".join(read_sql(file) for file in in_order(*files) if file in defined().values())


def run(connection: Connection, *files: str) -> None:
    for file in files:
        connection.execute(read_sql(file))
