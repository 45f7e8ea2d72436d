"""Reads a table in any format. One that could be read in two ways is refused before any of it is stored."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import IO

import pyarrow as pa

from ..batch import START, Batch, Damage
from ..errors import FileError
from ..files.streams import Stream
from ..pgn.reader import CUT_OFF, read_games, warm_up, with_fingerprints, with_lichess_ids
from ..watcher import Watcher
from .cells import Sheet, in_blocks
from .formats import Format
from .headings import Header, NoGamesError, printable
from .layout import read_sheet
from .spool import append, spool

NOT_A_GAME = "a record that is not a game"
_OF_ANY_CONTENT = (Format.JSON, Format.WORKBOOK)  # such files lie among games for many other reasons


def read_table(
    name: str, stream: Stream, kind: Format, chosen: Mapping[str, str], watcher: Watcher
) -> Iterator[Batch]:
    """`chosen` has the headings that the user named."""
    with spool() as held:
        batches = games = 0
        is_cut = False
        try:
            for batch in _read(name, stream, kind, chosen, watcher):
                _hold(held, batch)
                batches, games = batches + 1, games + len(batch)
        except EOFError:
            is_cut = True
        if not games and not is_cut:
            raise (NoGamesError if kind in _OF_ANY_CONTENT else FileError)("holds no games")
        pa.default_memory_pool().release_unused()
        held.seek(0)
        for _ in range(batches):
            yield _release(held)
    if is_cut or stream.cut:
        yield Batch(name, dropped={CUT_OFF: int(is_cut)}, damage=Damage.CUT_OFF)


def _read(
    name: str, stream: Stream, kind: Format, chosen: Mapping[str, str], watcher: Watcher
) -> Iterator[Batch]:
    """Raises EOFError after the whole games, if one is cut off. Only this format's library is imported."""
    if kind is Format.JSON:
        return _json_games(name, stream, chosen, watcher)
    if kind is Format.PARQUET:
        from .formats.parquet import read_sheets
    elif kind is Format.WORKBOOK:
        from .formats.workbook import read_sheets
    else:
        from .formats.delimited import read_sheets
    return _games(name, read_sheets(stream, chosen), kind, watcher)


def _json_games(name: str, stream: Stream, chosen: Mapping[str, str], watcher: Watcher) -> Iterator[Batch]:
    from .formats.records import Records, as_pgn, as_sheet, site_of

    source = Records(stream)
    records = iter(source)
    first = next(records, None)
    if first is not None and site_of(first):
        warm_up(watcher.say)
        for games in in_blocks(map(as_pgn, chain([first], records)), lambda game: len(game or "")):
            batch = read_games(name, filter(None, games), START)
            yield replace(batch, dropped=Counter(batch.dropped) + Counter({NOT_A_GAME: games.count(None)}))
    elif first is not None:
        yield from _games(name, [as_sheet(chain([first], records), chosen)], Format.JSON, watcher)
    if source.is_cut:
        raise EOFError


def _games(name: str, sheets: Iterable[Sheet], kind: Format, watcher: Watcher) -> Iterator[Batch]:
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
        is_unrelated = kind in _OF_ANY_CONTENT and not likeliest.is_about_games
        raise (NoGamesError if is_unrelated else FileError)(likeliest.refusal)
    for title, header in others.items():
        missing = ", ".join(header.missing)
        watcher.say(f"{name}: passed over the sheet “{printable(title)}”, with no column for {missing}.")


def _sheet_games(name: str, sheet: Sheet, watcher: Watcher) -> Iterator[Batch]:
    if sheet.header.refusal:
        raise FileError(sheet.header.refusal)
    lacks_ratings = False
    for games, dropped in read_sheet(sheet):
        if games is not None:
            lacks_ratings |= not {"white_elo", "black_elo"} <= set(games.column_names)
            games = with_lichess_ids(games, watcher.say)
            games = with_fingerprints(games, watcher.say) if "moves" in games.column_names else games
        yield Batch(name, games, dropped=dropped)
    if lacks_ratings:
        watcher.say(
            f"{name} has no columns for both ratings, so its games count only for `chessq rate`. "
            f"Found: {sheet.header.found}. {sheet.header.how_to_name_ratings}."
        )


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
