"""Reads a stream of PGN, block by block, into Arrow columns of raw tags."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...batch import Batch, Damage, Position
from ...errors import FileError
from ...streams.stream import Stream, stream_of
from ...streams.text import ascii_compatible
from ...tags import TAGS
from . import lichess, moves, scanner
from .alphabet import NOWHERE
from .columns import as_lines, games_on, integers, new_sheet, texts
from .moves import Ending
from .native import Compiled
from .scanner import MAX_GAME_BYTES, MAX_TAG_BYTES, Draft, Roles, Scan, Sheet
from .tags import tag_table

BLOCK_BYTES = 1 << 22
CUT_OFF = "cut off"
_GAMES_PER_SCAN = 8192
_USUAL_GAME_BYTES = 1 << 16
_AT_THE_END = (Ending.AT_END, Ending.IN_COMMENT)
_scan = Compiled(scanner.scan)
_fingerprint_lines = Compiled(moves.fingerprint_lines)
_find_ids = Compiled(lichess.find_ids)
_TABLE = tag_table(TAGS)
_ROLES = Roles(*map(list(TAGS).index, Roles._fields))

Text = NDArray[np.uint8]
Say = Callable[[str], None]


def _silence(message: str) -> None:
    pass


def warm_up(say: Say = _silence) -> None:
    """Load the compiled scanner now. If it has to be compiled first, say why that takes a while."""
    _scan.load(say)


def read_pgn(source: str, stream: Stream, block_bytes: int = BLOCK_BYTES) -> Iterator[Batch]:
    """The stream's games. Those that are cut off or broken are counted in `dropped`."""
    stream = ascii_compatible(stream)
    reading = _Reading(source, stream)
    yield from _read_blocks(reading, stream, block_bytes)
    if reading.lost_last_game or stream.cut:
        yield Batch(source, dropped={CUT_OFF: int(reading.lost_last_game)}, damage=Damage.CUT_OFF)


def _read_blocks(reading: "_Reading", stream: Stream, size: int) -> Iterator[Batch]:
    """Scan the stream. A thread reads and unpacks the next block while this one is scanned."""
    room = _USUAL_GAME_BYTES  # before each block, for what the one before it left over
    buffer, spare = (np.empty(room + size + 1, np.uint8) for _ in range(2))
    rest = buffer[:0]
    added = stream.fill(buffer.data[room:-1])
    with ThreadPoolExecutor(1) as thread, _abandoned_if_interrupted(stream):
        while True:
            is_last = added < size
            upcoming = None if is_last else thread.submit(stream.fill, spare.data[room:-1])
            buffer[room + added] = ord("\n")
            end = room + added + is_last
            if len(rest) <= room:
                block = buffer[room - len(rest) : end]
                block[: len(rest)] = rest
            else:
                block = np.concatenate([rest, buffer[room:end]])
            batches, used = reading.scan(block, is_last)
            yield from batches
            reading.check()
            if upcoming is None:
                return
            rest = block[used:].copy()
            if len(rest) > MAX_GAME_BYTES:
                raise FileError(
                    f"has a game, a line or other text longer than the limit of {MAX_GAME_BYTES >> 20} MiB"
                )
            buffer, spare, added = spare, buffer, upcoming.result()


@contextmanager
def _abandoned_if_interrupted(stream: Stream) -> Iterator[None]:
    """Otherwise Ctrl-C would wait for the reading thread, which a stalled pipe can hold for ever."""
    try:
        yield
    except (KeyboardInterrupt, GeneratorExit):
        stream.abandon()
        raise


def _whole_lines(block: Text) -> int:
    """The length of the block up to its last line break."""
    for end in range(len(block), 0, -_USUAL_GAME_BYTES):
        start = max(end - _USUAL_GAME_BYTES, 0)
        tail = block[start:end].tobytes()
        if size := max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1:
            return start + size
    return 0


class _Reading:
    """What the scanner keeps from one block of a source to the next."""

    def __init__(self, source: str, stream: Stream) -> None:
        self.lost_last_game = False
        self._source, self._stream = source, stream
        self._start = 0
        self._latest = Scan(0, 0, 0, Ending.CLOSED, ending_before=Ending.AT_END)  # no game yet
        self._sheet = new_sheet(0, 0, np.full(_TABLE.tags, NOWHERE))
        starts, ends = np.empty((2, len(TAGS)), np.int64)
        places, first_move = np.empty(_TABLE.tags, np.int64), np.empty(1, np.int64)
        self._draft = Draft(starts, ends, places, np.empty(0, np.uint8), first_move)

    def scan(self, block: Text, is_last: bool) -> tuple[list[Batch], int]:
        """The block's whole games, and where in it the next block must start.

        That is one byte before their end, since that byte shows whether what follows starts a line.
        """
        text = block[: _whole_lines(block)]
        if len(self._draft.squares) < len(text):
            self._draft = self._draft._replace(squares=np.empty(2 * len(text), np.uint8))
            self._sheet = new_sheet(min(len(text), _GAMES_PER_SCAN), len(text), self._sheet.last_places)
        batches, done = [], self._start
        while done < len(text) and (batch := self._next_batch(text, done, is_last)) is not None:
            batches.append(batch)
            done = self._latest.end
        if is_last and re.search(rb"[\r\n]\[\w* ?\n\Z", text[max(done - 1, len(text) - 64, 0) :].tobytes()):
            self.lost_last_game = True  # it is cut inside the name of its first tag
        self._start = min(done, 1)
        return batches, done - self._start

    def check(self) -> None:
        if self._latest.ending == Ending.LONG_TAG:
            raise FileError(f"has a tag longer than the limit of {MAX_TAG_BYTES >> 10} KiB")

    def _next_batch(self, text: Text, start: int, is_last: bool) -> Batch | None:
        def run(sheet: Sheet, is_last: bool) -> Scan:
            before = self._latest.ending_before
            return _scan(text, start, len(text), is_last, _TABLE, _ROLES, self._draft, sheet, before)

        sheet = self._sheet
        self._latest = found = run(sheet, is_last)
        if found.end == start and not is_last and len(text) - start >= MAX_GAME_BYTES // 2:
            # A game that outgrows the limit is read as it stands, in case it is one unclosed comment.
            sheet = new_sheet(1, len(text), sheet.last_places)
            found = run(sheet, True)
            if found.ending in _AT_THE_END:
                return None
            self._latest = found
        if found.end == start:
            return None
        games = found.games
        if is_last and found.ending in _AT_THE_END:
            ends_line = text[-2] in b"\r\n"
            self.lost_last_game = self._stream.cut or self._looks_cut(sheet.plies[games - 1], ends_line)
            games -= self.lost_last_game
        batch = Batch(self._source, games_on(sheet, games, self._stream.code_page) if games else None)
        if found.broken:
            batch.dropped, batch.damage = {"a comment never closed": found.broken}, Damage.UNCLOSED_COMMENT
        return batch

    def _looks_cut(self, plies: int, ends_line: bool) -> bool:
        """Whether the last game, which no result closes, lacks something. Some files never close theirs."""
        has, had = self._draft.places != NOWHERE, self._sheet.last_places != NOWHERE
        if self._latest.ending == Ending.IN_COMMENT:
            return True
        if self._latest.ending_before == Ending.AT_END:  # it is the only game
            return not ends_line and bool(plies == 0 or has[_TABLE.columns == _ROLES.result].any())
        if self._latest.ending_before != Ending.CLOSED:
            return False
        return bool(plies != 0 or not ends_line or (had & ~has).any())


def with_fingerprints(games: pa.Table, say: Say = _silence) -> pa.Table:
    """Replace a table's `moves`, one game's in each row, by `plies` and `fingerprint`."""
    text, offsets = as_lines(games["moves"])
    plies, fingerprints = np.empty((2, games.num_rows), np.int64)
    squares = np.empty(len(text), np.uint8)
    _fingerprint_lines.load(say)
    _fingerprint_lines(text, offsets, len(plies), _TABLE, squares, plies, fingerprints)
    games = games.drop_columns("moves").append_column("plies", integers(plies))
    return games.append_column("fingerprint", integers(fingerprints))


def with_lichess_ids(games: pa.Table, say: Say = _silence) -> pa.Table:
    """Add `lichess_id` to a table whose `link` or `site` has the address of a Lichess game."""
    ids = np.zeros((games.num_rows, lichess.ID_BYTES), np.uint8)
    has_id = np.zeros(games.num_rows, bool)
    for name in ("site", "link"):  # the later one wins
        if name in games.column_names:
            text, offsets = as_lines(games[name])
            starts = np.empty(games.num_rows, np.int64)
            _find_ids.load(say)
            _find_ids(text, offsets, len(starts), starts)
            found = starts != NOWHERE
            ids[found] = text[starts[found, None] + np.arange(lichess.ID_BYTES)]
            has_id |= found
    if not has_id.any():
        return games
    offsets = np.concatenate([[0], np.cumsum(has_id * lichess.ID_BYTES)])
    return games.append_column("lichess_id", texts(offsets, ids[has_id].tobytes()))


def write_game(tags: Mapping[str, object], moves: str = "*") -> str:
    """A site's record as PGN, so that every game goes through the one scanner."""
    escaped = {
        tag: re.sub(r"[\r\n]", " ", re.sub(r'(["\\])', r"\\\1", str(value)))
        for tag, value in tags.items()
        if value is not None
    }
    return "".join(f'[{tag} "{value}"]\n' for tag, value in escaped.items()) + moves + "\n\n"


def read_games(source: str, games: Iterable[str], position: Position) -> Batch:
    """One batch from the PGN texts of a site's reply."""
    whole = Batch(source, position=position)
    tables = []
    for batch in read_pgn(source, stream_of(game.encode(errors="replace") for game in games)):
        tables += [batch.games] if len(batch) else []
        for reason, count in batch.dropped.items():
            whole.dropped[reason] = whole.dropped.get(reason, 0) + count
    whole.games = pa.concat_tables(tables, promote_options="default") if tables else None
    return whole
