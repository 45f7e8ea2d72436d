"""Reads CSV, TSV and Parquet through DuckDB, into the same raw columns that PGN gives."""

import csv
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from ...crawler.batch import Batch, Damage
from ...crawler.errors import FileError
from ...crawler.files.streams import CHUNK_BYTES, Stream
from ...crawler.files.text import open_text
from ...crawler.pgn.reader import CUT_OFF, with_fingerprints
from ..database import literal, rows, session
from ..definitions import needed_by, read_sql
from . import columns

MAX_ROW_BYTES = 1 << 21
# DuckDB drops all that follows an unclosed quote, and then this mark is missing.
_END = "end of table"
_HEADER_SEARCH_LINES = 50
_ROWS_PER_BATCH = 61_440


def read_table(chosen: Mapping[str, str], name: str, stream: Stream) -> Iterator[Batch]:
    """`chosen` has the headings that the user named. DuckDB reads a temporary copy of the stream."""
    with TemporaryDirectory(prefix="chessq-") as folder, session() as connection:
        connection.execute("set memory_limit = '300MB'")
        try:
            opener = _open_parquet if stream.head.startswith(b"PAR1") else _open_csv
            places, is_cut = opener(connection, stream, Path(folder, "table"), chosen)
            yield from _batches(connection, name, places)
        except duckdb.Error as error:
            detail = " ".join(line[:120] for line in str(error).replace(folder, "").splitlines()[:3])
            raise FileError(f"cannot be read as a table ({detail})") from error
        if stream.cut:
            yield Batch(name, dropped={CUT_OFF: int(is_cut)}, damage=Damage.CUT_OFF)


def _open_parquet(
    connection: Connection, stream: Stream, copy: Path, chosen: Mapping[str, str]
) -> tuple[dict[str, int], bool]:
    with copy.open("wb") as file:
        shutil.copyfileobj(stream, file, CHUNK_BYTES)
    table = f"read_parquet({literal(copy)})"
    headings = [column[0] for column in connection.execute(f"from {table} limit 0").description]
    names = ", ".join(f"c{index}" for index in range(len(headings)))
    connection.execute(
        f"create view cells as select *, '{_END}' as overflow from {table} as parquet ({names})"
    )
    return columns.require(headings, chosen), False


def _open_csv(
    connection: Connection, stream: Stream, copy: Path, chosen: Mapping[str, str]
) -> tuple[dict[str, int], bool]:
    """The copy is UTF-8 with one kind of line end, and starts below the header, wherever that stands."""
    with open_text(stream) as text, copy.open("w", encoding="utf-8", newline="\n") as file:
        delimiter, headings = _find_header(text, chosen)
        places = columns.require(headings, chosen)
        rest = ""
        while block := text.read(CHUNK_BYTES):
            lines, line_end, rest = (rest + block).rpartition("\n")
            if len(rest) > MAX_ROW_BYTES:
                raise FileError(f"has a row longer than the limit of {MAX_ROW_BYTES >> 20} MiB")
            file.write(lines + line_end)
        file.write(f"{'' if stream.cut else rest}\n{delimiter * len(headings)}{_END}\n")
    names = ", ".join(f"'c{index}': 'varchar'" for index in range(len(headings)))
    connection.execute(
        f"create view cells as from read_csv({literal(copy)}, auto_detect = false, header = false, "
        f"delim = {literal(delimiter)}, quote = '\"', escape = '\"', new_line = '\\n', null_padding = true, "
        f"parallel = false, max_line_size = {MAX_ROW_BYTES}, "
        f"columns = {{{names}, 'overflow': 'varchar'}})"
    )
    return places, bool(stream.cut and rest)


def _find_header(text: TextIO, chosen: Mapping[str, str]) -> tuple[str, list[str]]:
    """The first line that names the needed columns; failing that, the line that looks most like a header."""
    candidates: list[tuple[str, list[str]]] = [(",", [])]
    for _ in range(_HEADER_SEARCH_LINES):
        line = text.readline(csv.field_size_limit())
        for delimiter in ",;\t|":
            headings = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if set(columns.NEEDED) <= set(columns.match(headings, chosen)):
                return delimiter, headings
            candidates.append((delimiter, headings))
    return max(
        candidates, key=lambda candidate: (len(columns.match(candidate[1], chosen)), len(candidate[1]))
    )


def _batches(connection: Connection, name: str, places: Mapping[str, int]) -> Iterator[Batch]:
    fields = [
        f"c{places[field]}::varchar as {field}" if field in places else f"null::varchar as {field}"
        for field in columns.FIELDS
    ]
    connection.execute(
        f"create view table_fields as select {', '.join(fields)}, overflow::varchar as overflow from cells"
    )
    connection.execute(
        needed_by("clean/1_tag_macros") + read_sql("clean/1_tag_macros") + read_sql("tables/table_rows")
    )
    (check,) = rows(connection, read_sql("tables/table_check"), {"end_mark": _END})
    if check["ambiguity"]:
        raise FileError(check["ambiguity"])
    kept = ", ".join(dict.fromkeys([*places, "moves"]))
    for records in connection.sql(f"select {kept} from table_rows where kind = 'game'").to_arrow_reader(
        _ROWS_PER_BATCH
    ):
        yield Batch(name, with_fingerprints(pa.Table.from_batches([records])), is_table=True)
    if check["not_games"]:
        yield Batch(name, dropped={"a row that is not a game": check["not_games"]})
