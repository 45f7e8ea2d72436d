"""Reads the files, folders and addresses that a command was given."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from ..crawler.errors import FileError, SiteError
from .output import Target

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from ..crawler.files.reader import FileReader
    from ..crawler.formats.rosters.reader import People
    from ..warehouse.load.writer import Totals, Writer
    from .progress import Display

Roster = Annotated[
    list[Path] | None,
    typer.Option("--roster", metavar="FILE", help="Say who is who for this run, as `chessq roster` does."),
]


@contextmanager
def games_to_read(
    paths: Sequence[str] | None,
    target: Target,
    pool: str | None,
    columns: Sequence[str] | None,
    *,
    roster: Sequence[Path] | None = None,
    needs_ratings: bool = True,
) -> "Iterator[tuple[Connection, bool]]":
    """The warehouse, or a passing one of these files alone; and whether every file could be read."""
    from ..warehouse.load.labels import label_pool
    from ..warehouse.load.reading import reading
    from ..warehouse.load.roster import lend_people

    target.protect(roster or [])
    rosters = list(map(_people_in, roster or []))
    db, is_complete = target.db, True
    with ExitStack() as stack:
        if paths:
            db = Path(stack.enter_context(TemporaryDirectory(prefix="chessq-")), "scratch.duckdb")
            totals, is_complete = load(
                paths, db, None, columns, scratch_target=target, needs_ratings=needs_ratings
            )
            if not is_complete and not totals.read:
                raise typer.Exit(1)
            if pool:
                label_pool(db, pool)
        connection = stack.enter_context(reading(db, is_scratch=bool(paths)))
        for people in rosters:
            lend_people(connection, people)
        yield connection, is_complete


def _people_in(path: Path) -> "People":
    from ..crawler.formats.rosters.reader import read_people  # which takes a while, and is seldom needed

    return read_people(path)


def load(
    inputs: Sequence[str],
    db: Path,
    pool: str | None,
    columns: Sequence[str] | None,
    limit: int | None = None,
    *,
    encoding: str | None = None,
    scratch_target: Target | None = None,
    needs_ratings: bool = True,
) -> "tuple[Totals, bool]":
    from .sections.check import pointer_to_check
    from .storing import store

    chosen = _chosen_columns(columns or [])
    urls = [given for given in inputs if re.match(r"(?i)https?://", given)]

    def fill(writer: "Writer", display: "Display") -> None:
        from ..crawler.files.local import find_files, read_files
        from ..crawler.files.reader import FileReader

        reader = FileReader(
            writer.positions,
            display,
            columns=chosen,
            limit=limit,
            options=repr([pool, chosen]) + (encoding or ""),
            encoding=encoding,
            given_encodings=writer.given_encodings,
            needs_ratings=needs_ratings,
        )
        files = find_files([given for given in inputs if given not in urls], display)
        if scratch_target:
            scratch_target.protect(files)
        for batch in read_files(files, reader):
            writer.put(batch)
        for url in urls:
            _import_url(url, reader, writer)

    if scratch_target:
        return store(db, fill, pool=pool, is_scratch=True)
    return store(db, fill, pool=pool, last_word=pointer_to_check)


def _import_url(url: str, reader: "FileReader", writer: "Writer") -> None:
    import asyncio

    from ..crawler.web.http.client import Client, Site, web_address
    from ..crawler.web.http.download import read_url

    async def download() -> None:
        async with Client(Site(web_address(url).host, origins=(), delay=0), reader.watcher) as client:
            async for batch in read_url(client, url, reader):
                writer.put(batch)

    try:
        asyncio.run(download())
    except (FileError, SiteError) as error:
        reader.watcher.fail(str(error))


def _chosen_columns(pairs: Sequence[str]) -> dict[str, str]:
    from ..crawler.formats.tables.headings import FIELDS
    from ..crawler.formats.tables.languages import plain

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
