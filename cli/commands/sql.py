"""`chessq sql`."""

import re
import sys
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from .. import options
from ..output import Target
from ..sections.model import Section, Table
from ..text import show, tell

MAX_TABLE_ROWS = 1000


class SqlFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    PARQUET = "parquet"


app = typer.Typer()


@app.command()
def sql(
    query: Annotated[
        str | None, typer.Argument(help="Else from stdin. With none, the views are listed.")
    ] = None,
    kind: Annotated[SqlFormat, typer.Option("--format", "-f", help="The output format.")] = SqlFormat.TABLE,
    output: options.Output = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Run a read-only query on the warehouse.

    \b
    chessq sql "set variable since = 2010; from elo_fit"
    chessq sql "from win_shares" --format csv --output points.csv
    """
    from ...warehouse.database import reading
    from ...warehouse.definitions import read_sql
    from ...warehouse.query import adhoc

    if kind == SqlFormat.PARQUET and output is None and sys.stdout.isatty():
        raise typer.BadParameter("Parquet is not for a terminal; name a file.", param_hint="--output")
    if query in (None, "-"):
        query = "" if sys.stdin.isatty() else sys.stdin.read()
    query = (query or "").encode(errors="replace").decode().strip() or read_sql("queries/relations")
    target = Target(output, db)
    target.protect(adhoc.named_files(query))
    with reading(db) as connection, adhoc.result_of(connection, query) as result:
        if kind == SqlFormat.TABLE:
            rows = adhoc.as_text(result).limit(MAX_TABLE_ROWS + 1).fetchall()
            text_columns = [
                index for index in range(len(result.columns)) if not adhoc.is_number(result, index)
            ]
            table = Table(
                result.columns,
                [list(map(show, row)) for row in rows[:MAX_TABLE_ROWS]],
                text_columns,
                wide=True,
            )
            target.emit([Section("", table=table)], kind)
            if len(rows) > MAX_TABLE_ROWS:
                tell(f"Only the first {MAX_TABLE_ROWS:,} rows are shown; --format csv gives them all.")
        elif output:
            with target.draft() as draft:
                adhoc.export(connection, result, kind, draft)
        else:
            with TemporaryDirectory(prefix="chessq-") as folder:
                adhoc.export(connection, result, kind, Path(folder, "result"))
                _print_file(Path(folder, "result"), kind)


def _print_file(path: Path, kind: SqlFormat) -> None:
    """DuckDB's JSON escapes the low control characters, but not the high ones that some terminals obey."""
    with path.open("rb") as file:
        while lines := file.readlines(1 << 20):
            block = b"".join(lines)
            if kind == SqlFormat.JSON:
                block = re.sub(rb"\xc2([\x80-\x9f])", lambda found: b"\\u00%02x" % found[1][0], block)
            sys.stdout.buffer.write(block)
    sys.stdout.buffer.flush()
