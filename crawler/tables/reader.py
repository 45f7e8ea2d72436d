"""Reads a table in any format. One that could be read in two ways is refused before any of it is stored."""

import pickle
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import IO, Any

import pyarrow as pa

from ..batch import START, Batch, Damage
from ..errors import FileError
from ..files.streams import Stream
from ..watcher import Watcher
from .cells import BLOCK_BYTES, Sheet
from .formats import Format
from .headings import Header, NoGamesError, printable
from .layout import Layout
from .spool import append, spool

CUT_OFF = "cut off"
NOT_A_GAME = "a record that is not a game"


def read_table(
    name: str, stream: Stream, kind: Format, chosen: Mapping[str, str], watcher: Watcher
) -> Iterator[Batch]:
    """`chosen` has the headings that the user named."""
    with spool() as held:
        batches = 0
        for batch in _until_cut(name, stream, _read(name, stream, kind, chosen, watcher)):
            _hold(held, batch)
            batches += 1
        held.seek(0)
        for _ in range(batches):
            yield _release(held)


def _read(
    name: str, stream: Stream, kind: Format, chosen: Mapping[str, str], watcher: Watcher
) -> Iterator[Batch]:
    """Each format's library is imported only when it is needed."""
    if kind is Format.PARQUET:
        from .formats.parquet import read_sheets

        sheets = read_sheets(stream, chosen)
    elif kind is Format.WORKBOOK:
        from .formats.workbook import read_sheets

        sheets = read_sheets(stream, chosen)
    elif kind is Format.JSON:
        from .formats.records import as_sheet, read_records, site_of

        records = read_records(stream)
        if (first := next(records, None)) is None:
            return
        records = chain([first], records)
        if site_of(first):
            yield from _site_games(name, records)
            return
        sheets = iter([as_sheet(records, chosen)])
    else:
        from .formats.delimited import read_sheets

        sheets = read_sheets(stream, chosen)
    yield from _games(name, sheets, kind, watcher)


def _games(name: str, sheets: Iterator[Sheet], kind: Format, watcher: Watcher) -> Iterator[Batch]:
    others: dict[str, Header] = {}  # the sheets that hold no games, by name
    has_games = False
    for sheet in sheets:
        if sheet.header.missing:
            others[sheet.name] = sheet.header
        else:
            has_games = True
            yield from _sheet_games(name, sheet, watcher)
    if others and not has_games:
        likeliest = max(others.values(), key=lambda header: len(header.places))
        is_unrelated = kind in (Format.JSON, Format.WORKBOOK) and not likeliest.is_about_games
        raise (NoGamesError if is_unrelated else FileError)(likeliest.refusal)
    for title, header in others.items():
        missing = ", ".join(header.missing)
        watcher.say(f"{name}: passed over the sheet “{printable(title)}”, with no column for {missing}.")


def _sheet_games(name: str, sheet: Sheet, watcher: Watcher) -> Iterator[Batch]:
    if sheet.header.refusal:
        raise FileError(sheet.header.refusal)
    layout, lacks_ratings = Layout(sheet.header), False
    for cells in sheet.blocks:
        games, dropped = layout.read(cells)
        lacks_ratings |= games is not None and not {"white_elo", "black_elo"} <= set(games.column_names)
        yield Batch(name, games, dropped=dict(dropped), is_table=True)
    if lacks_ratings:
        watcher.say(
            f"{name} has no columns for both ratings, so its games count only for `chessq rate`. "
            f"Found: {sheet.header.found}. {sheet.header.how_to_name_ratings}."
        )


def _site_games(name: str, records: Iterator[dict[str, Any]]) -> Iterator[Batch]:
    from ..pgn.reader import read_games
    from .formats.records import as_pgn

    games, size, others = [], 0, 0

    def batch() -> Batch:
        read = read_games(name, games, START)
        return replace(read, dropped=dict(Counter(read.dropped) + Counter({NOT_A_GAME: others})))

    try:
        for game in map(as_pgn, records):
            others += game is None
            games += [game] if game else []
            if (size := size + len(game or "")) > BLOCK_BYTES:
                yield batch()
                games, size, others = [], 0, 0
    except EOFError:
        yield batch()
        raise
    yield batch()


def _until_cut(name: str, stream: Stream, batches: Iterator[Batch]) -> Iterator[Batch]:
    is_cut = False
    try:
        yield from batches
    except EOFError:
        is_cut = True
    if is_cut or stream.cut:
        yield Batch(name, dropped={CUT_OFF: int(is_cut)}, damage=Damage.CUT_OFF)


def _hold(file: IO[bytes], batch: Batch) -> None:
    packed = pa.BufferOutputStream()
    if batch.games is not None:
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        with pa.ipc.new_stream(packed, batch.games.schema, options=options) as writer:
            writer.write_table(batch.games)
    append(file, pickle.dumps((replace(batch, games=None), packed.getvalue().to_pybytes())))


def _release(file: IO[bytes]) -> Batch:
    batch, packed = pickle.load(file)
    return replace(batch, games=pa.ipc.open_stream(packed).read_all() if packed else None)
