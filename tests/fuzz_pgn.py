"""Fuzzes the PGN reader with Atheris. The scanner runs uncompiled, so that its coverage shows and every
index is checked.

python -m tests.fuzz_pgn -max_total_time=600 -max_len=600 CORPUS_FOLDER tests/cases
"""

import os
import sys

os.environ["NUMBA_DISABLE_JIT"] = "1"

import atheris
import numba  # noqa: F401 (imported first, so that it is not instrumented)
import numpy as np
import pyarrow as pa

with atheris.instrument_imports(include=["chessq"]):
    from chessq.crawler.errors import FileError
    from chessq.crawler.files.streams import stream_of
    from chessq.crawler.pgn import reader as pgn
    from chessq.crawler.pgn import scanner


@atheris.instrument_func
def at(text, index):
    """A Python integer, which has the range that compiled arithmetic has."""
    assert index >= 0
    return int(text[index])


def read(data, block_bytes):
    batches = list(pgn.read_pgn("fuzz", stream_of([data]), block_bytes))
    tables = [batch.games for batch in batches if len(batch)]
    for table in tables:
        pa.Table.validate(table, full=True)
    games = [
        {name: value for name, value in game.items() if value != ""}
        for table in tables
        for game in table.to_pylist()
    ]
    return games, sum(sum(batch.dropped.values()) for batch in batches)


def check(data):
    """No crash, hang or stray index; valid text; and the same games wherever the blocks end."""
    try:
        assert read(data, 1 << 16) == read(data, 7 + len(data) % 150)
    except FileError as error:
        raise AssertionError("no short input reaches a limit") from error


if __name__ == "__main__":
    scanner._at = at
    scanner._KIND = scanner._KIND.tolist()
    pgn._ROOM, pgn._GAMES_PER_SCAN = 1 << 16, 3
    np.seterr(over="ignore")  # the hash wraps around on purpose
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
