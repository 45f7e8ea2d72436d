import bz2
import gzip
import lzma
import os
import zlib
from pathlib import Path

import pytest

from tests.support.files import read
from tests.support.games import collection, pgn
from tests.support.product import run
from tests.support.sites import pzstd, zipped

GAMES = collection(300).encode()
PACKERS = {
    "gz": gzip.compress,
    "bz2": lambda data: bz2.compress(data[:40_000]) + bz2.compress(data[40_000:]),
    "xz": lzma.compress,
    "zst": lambda data: pzstd(data, 10_000),
    "zip": lambda data: zipped({"readme.txt": "hello", "in/a.pgn": data, "__MACOSX/._a.pgn": "\0"}),
}


@pytest.mark.slow
def test_containers_whole_and_cut(chessq):
    for suffix, pack in PACKERS.items():
        packed = pack(GAMES)
        Path(f"cut.pgn.{suffix}").write_bytes(packed[: len(packed) * 2 // 3])
        Path(f"whole.{suffix}").write_bytes(packed)
        games, told = read(f"cut.pgn.{suffix}")
        assert 0 < games < 300
        assert "cut off" in told.said[0]
    assert "Read 1,500 games: 300 new" in chessq("import", *Path().glob("whole.*")).err
    assert chessq.count() == 300


def test_a_cut_file_keeps_every_whole_game(chessq):
    packed = gzip.compress(GAMES)[:10_000]
    whole = zlib.decompressobj(31).decompress(packed).count(b"[Event") - 1
    assert "Dropped: 1 cut off" in chessq.load(packed, name="a.gz").err
    assert chessq.count() == whole


def test_folders_are_read_in_depth(chessq):
    Path("in/deep").mkdir(parents=True)
    Path("in/a.PGN").write_text(collection(2))
    Path("in/deep/b.pgn.gz").write_bytes(gzip.compress(collection(3, seed=1).encode()))
    Path("in/notes.doc").write_text("x")
    assert "passed over 1 other file" in chessq("import", "in").err
    assert chessq.count() == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [gzip.compress(collection(2).encode()), b"white_elo,black_elo,result\n2000,1900,1\n2000,1900,1"],
)
def test_standard_input(chessq, content):
    Path("piped").write_bytes(content)
    with Path("piped").open("rb") as file:
        assert run("import", "-", stdin=file).status == 0
    assert chessq.count("rated_games") == 2


BAD_FILES = [
    ("page.pgn", b"<!DOCTYPE html><html>", "is a web page"),
    ("base.cbh", b"\0\0,\0", "export the games as PGN"),
    ("base.zip", zipped({"base.cbv": "x"}), "ChessBase"),
    ("sheet.xlsx", zipped({"xl/workbook.xml": "x"}), "workbook that is damaged"),
    ("empty.pgn", b"", "is empty"),
    ("words.pgn", b"Dear club members,\n", "holds no games"),
    ("noise.pgn", bytes(range(256)) * 9, "holds no games"),
    ("broken.gz", gzip.compress(GAMES)[:20] + bytes(range(200)), "is damaged"),
    (
        "broken.zip",
        zipped({"a.pgn": GAMES})[:60] + bytes(range(200)) * 20,
        "zip file that cannot be read",
    ),
    ("broken.parquet", b"PAR1 and so on", "cannot be read as a table"),
    (
        "nested.gz",
        gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(GAMES))))),
        "levels deep",
    ),
]


def test_a_bad_file_is_named_and_the_others_load(chessq):
    for name, content, _ in BAD_FILES:
        Path(name).write_bytes(content)
    Path("good.pgn").write_text(collection(2))
    names = [name for name, _, _ in BAD_FILES]
    messages = chessq("import", *names, "missing.pgn", "good.pgn", status=1).err.splitlines()
    for (name, _, advice), message in zip(BAD_FILES, messages, strict=False):
        assert message.startswith(name)
        assert advice in message
    assert messages[len(names)].startswith("missing.pgn cannot be read")
    assert chessq.count() == 2


@pytest.mark.slow
def test_a_dropped_game_fails_every_import(chessq):
    chessq.load(pgn("1. e4 {") + collection(2), status=1)
    assert "never closed" in chessq("import", "games.pgn", status=1).err


@pytest.mark.slow
def test_an_unchanged_file_is_not_read_again_but_an_edited_one_is(chessq):
    chessq.load(pgn())
    assert "Read 0 games" in chessq("import", "games.pgn").err
    status = Path("games.pgn").stat()
    Path("games.pgn").write_text(pgn().replace("2100", "2101"))
    os.utime("games.pgn", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "Read 1 game" in chessq("import", "games.pgn").err
    assert chessq.rows("select white_elo from games") == [(2101,)]


@pytest.mark.slow
def test_games_deleted_in_the_shell_come_back_on_import(chessq):
    chessq.load(collection(5))
    chessq.rows("delete from games where year < 2005")
    chessq.load(collection(9, seed=1), name="other.pgn")
    chessq("import", "games.pgn")
    assert chessq.count() == 14


@pytest.mark.slow
def test_a_limit_takes_the_start_and_a_later_import_the_rest(chessq):
    chessq.load(GAMES, "--limit", 100)
    assert "Read 0 games" in chessq("import", "games.pgn", "--limit", 100).err
    assert "Read 200 games: 200 new" in chessq("import", "games.pgn").err
