"""Reads a stream of PGN, block by block, into Arrow columns of raw tags."""

import re
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from ..batch import START, Batch, Damage, Position
from ..errors import FileError
from ..files.streams import Stream, stream_of
from ..files.text import ascii_compatible, decode
from . import scanner
from .columns import integers
from .scanner import COLUMNS, ENDED, FINGERPRINT, PLIES, TAGS_SEEN, Bytes, Ints

BLOCK_BYTES = 1 << 22
CUT_OFF = "cut off"
_ROOM = scanner.MAX_GAME_BYTES
_GAMES_PER_SCAN = 8192
_RESULT_BIT = scanner.tag_bit("Result")


def read_pgn(source: str, stream: Stream, block_bytes: int = BLOCK_BYTES) -> Iterator[Batch]:
    """The stream's games. Those that are cut off or broken are counted in `dropped`."""
    stream = ascii_compatible(stream)
    spans = np.empty((_GAMES_PER_SCAN, len(COLUMNS), 2), np.int64)
    facts = np.empty((_GAMES_PER_SCAN, scanner.FACTS), np.int64)
    # What the next block continues, after the byte before it, which shows whether it starts a line.
    rest = np.frombuffer(b"\n", np.uint8)
    before = None  # the facts of the latest game
    is_cut = False
    for buffer, is_last in _blocks(stream, block_bytes):
        if len(rest) > _ROOM:
            raise FileError(f"has a game, a line or other text longer than the limit of {_ROOM >> 20} MiB")
        block = buffer[_ROOM - len(rest) :]
        block[: len(rest)] = rest
        text = block if is_last else block[: scanner.whole_lines(block)]
        done = 1
        # A game that outgrows the limit is read as it stands, in case it is one unclosed comment.
        while count := scanner.scan(text, done, is_last, spans, facts) or _recover(text, done, spans, facts):
            done = int(facts[count - 1, scanner.END])
            ended = facts[:count, ENDED]
            if (ended == scanner.LONG_TAG).any():
                whole = int(np.argmax(ended == scanner.LONG_TAG))
                yield _batch(source, text, spans[:whole], facts[:whole])
                raise FileError(f"has a tag longer than the limit of {scanner.MAX_TAG_BYTES >> 10} KiB")
            if ended[-1] in (scanner.AT_END, scanner.IN_COMMENT):
                previous = facts[count - 2] if count > 1 else before
                is_cut = stream.cut or _looks_cut(facts[count - 1], previous, text[-2] in b"\r\n")
                count -= is_cut
            if count:
                before = facts[count - 1].copy()
                yield _batch(source, text, spans[:count], facts[:count])
        rest = block[done - 1 :].copy()
    is_cut = is_cut or bool(re.search(rb"[\r\n]\[\w* ?\n\Z", rest[-64:].tobytes()))
    if is_cut or stream.cut:
        yield Batch(source, dropped={CUT_OFF: int(is_cut)}, damage=Damage.CUT_OFF)


def _blocks(stream: Stream, size: int) -> Iterator[tuple[Bytes, bool]]:
    """Each block, after room for what the one before left over, and whether it is the last.

    A thread reads and unpacks the next block while this one is scanned.
    """
    buffer, spare = (np.empty(_ROOM + size + 1, np.uint8) for _ in range(2))
    added = stream.fill(buffer.data[_ROOM:-1])
    with ThreadPoolExecutor(1) as reader:
        while added == size:
            upcoming = reader.submit(stream.fill, spare.data[_ROOM:-1])
            yield buffer[:-1], False
            buffer, spare, added = spare, buffer, upcoming.result()
    buffer[_ROOM + added] = ord("\n")
    yield buffer[: _ROOM + added + 1], True


def _recover(text: Bytes, done: int, spans: Ints, facts: Ints) -> int:
    if len(text) - done < scanner.MAX_GAME_BYTES // 2:
        return 0
    count = scanner.scan(text, done, True, spans[:1], facts[:1])
    return count if facts[0, ENDED] not in (scanner.AT_END, scanner.IN_COMMENT) else 0


def _looks_cut(game: Ints, previous: Ints | None, ends_line: bool) -> bool:
    """Whether a file's last game, which no result closes, lacks something. Some files never close theirs."""
    if game[ENDED] == scanner.IN_COMMENT:
        return True
    if previous is None:
        return not ends_line and (game[PLIES] == 0 or game[TAGS_SEEN] & _RESULT_BIT != 0)
    if previous[ENDED] != scanner.AT_RESULT:
        return False
    return game[PLIES] != 0 or not ends_line or previous[TAGS_SEEN] & ~game[TAGS_SEEN] != 0


def _batch(source: str, text: Bytes, spans: Ints, facts: Ints) -> Batch:
    broken = facts[:, ENDED] == scanner.UNCLOSED_COMMENT
    if not broken.any():
        return Batch(source, _table(text, spans, facts))
    return Batch(
        source,
        _table(text, spans[~broken], facts[~broken]),
        dropped={"a comment never closed": int(broken.sum())},
        damage=Damage.UNCLOSED_COMMENT,
    )


def _table(text: Bytes, spans: Ints, facts: Ints) -> pa.Table:
    """Columns that no game fills are left out, which spares SQL the work of cleaning them."""
    offsets = np.empty((len(COLUMNS), len(spans) + 1), np.int32)
    high_bits = np.empty(len(COLUMNS), np.uint8)
    values = pa.py_buffer(scanner.gather(text, spans, offsets, high_bits))
    columns = {"plies": integers(facts[:, PLIES]), "fingerprint": integers(facts[:, FINGERPRINT])}
    for index in np.flatnonzero(offsets[:, -1] > offsets[:, 0]):
        column = pa.Array.from_buffers(pa.string(), len(spans), [None, pa.py_buffer(offsets[index]), values])
        columns[COLUMNS[index]] = _decoded(column) if high_bits[index] else column
    return pa.Table.from_arrays(list(columns.values()), names=list(columns))


def _decoded(column: pa.Array) -> pa.Array:
    try:
        column.validate(full=True)
    except pa.ArrowInvalid:
        distinct = column.view(pa.binary()).dictionary_encode()
        return pa.array(map(decode, distinct.dictionary.to_pylist()), pa.string()).take(distinct.indices)
    return column


def with_fingerprints(games: pa.Table) -> pa.Table:
    """Replace a table's `moves`, each of which ends with a line break, by `plies` and `fingerprint`."""
    _, offsets, text = games["moves"].cast(pa.large_string()).combine_chunks().buffers()
    plies, fingerprints = np.empty((2, games.num_rows), np.int64)
    scanner.fingerprint_lines(
        np.frombuffer(text, np.uint8).copy(), np.frombuffer(offsets, np.int64), plies, fingerprints
    )
    games = games.drop_columns("moves").append_column("plies", integers(plies))
    return games.append_column("fingerprint", integers(fingerprints))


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


def warm_up() -> None:
    """Load the compiled scanner now, so that doing so does not hold up a crawl's second request."""
    read_games("", [write_game({"Event": "?"})], START)
