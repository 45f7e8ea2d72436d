"""`chessq import`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...crawler.errors import FileError, SiteError
from .. import options
from ..output import check_target

if TYPE_CHECKING:
    from ...crawler.batch import Batch
    from ...crawler.files.reader import FileReader
    from ...crawler.files.streams import Stream
    from ...warehouse.load.writer import Totals, Writer
    from ..progress import Display


def import_games(
    inputs: Annotated[list[str], typer.Argument(metavar="PATH|FOLDER|URL|-...", help="What to read.")],
    pool: options.GivenPool = None,
    columns: options.Columns = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first N games of each input.")
    ] = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Store the games of PGN, CSV, TSV and Parquet files, packed or not.

    \b
    chessq import games.pgn more-games/
    chessq import club.csv --pool uscf --column result=Outcome
    """
    _, is_complete = load(inputs, db, pool, columns, limit)
    raise typer.Exit(0 if is_complete else 1)


def load(
    inputs: Sequence[str],
    db: Path,
    pool: str | None,
    columns: Sequence[str] | None,
    limit: int | None = None,
    *,
    is_scratch: bool = False,
    output: Path | None = None,
) -> "tuple[Totals, bool]":
    from ..storing import store

    chosen = _chosen_columns(columns or [])
    urls = [given for given in inputs if re.match(r"(?i)https?://", given)]

    def fill(writer: "Writer", display: "Display") -> None:
        from ...crawler.files.local import find_files, read_files
        from ...crawler.files.reader import FileReader

        reader = FileReader(writer.positions, display, partial(_read_table, chosen), limit, [pool, chosen])
        files = find_files([given for given in inputs if given not in urls], display)
        check_target(output, files)
        for batch in read_files(files, reader):
            writer.put(batch)
        for url in urls:
            _import_url(url, reader, writer)

    return store(db, fill, pool=pool, is_scratch=is_scratch)


def _read_table(chosen: dict[str, str], name: str, stream: "Stream") -> "Iterator[Batch]":
    from ...warehouse.load.tables import read_table

    return read_table(chosen, name, stream)


def _import_url(url: str, reader: "FileReader", writer: "Writer") -> None:
    import asyncio

    from ...crawler.http.client import Client, Site, web_address
    from ...crawler.http.download import read_url

    async def download() -> None:
        async with Client(Site(web_address(url).host, origins=(), delay=0), reader.watcher) as client:
            async for batch in read_url(client, url, reader):
                writer.put(batch)

    try:
        asyncio.run(download())
    except (FileError, SiteError) as error:
        reader.watcher.fail(str(error))


def _chosen_columns(pairs: Sequence[str]) -> dict[str, str]:
    from ...warehouse.load.columns import FIELDS, plain

    fields = {plain(field): field for field in FIELDS}
    chosen = {}
    for pair in pairs:
        field, _, heading = pair.partition("=")
        if plain(field) not in fields or not heading:
            raise typer.BadParameter(
                f"write FIELD=HEADING, with one of: {', '.join(FIELDS)}.", param_hint="--column"
            )
        chosen[fields[plain(field)]] = heading
    return chosen
