"""Files that are not ours, are damaged, or cannot be written; and upgrades."""

import os
import sys
from pathlib import Path

import duckdb
import pytest

from chessq.warehouse.file import blank
from chessq.warehouse.load import append
from tests.support.games import collection
from tests.support.product import run

COMMANDS = [["import", "games.pgn"], ["report"], ["status"], ["sql", "select 1"]]


def refused_untouched(chessq, cause):
    Path("games.pgn").write_text(collection(20))
    before = chessq.db.read_bytes()
    for command in COMMANDS:
        assert cause in chessq(*command, status=1).err
        assert chessq.db.read_bytes() == before


@pytest.mark.parametrize("table", ["accounts (id int)", "games (id int)", "chessq (id int)"])
def test_someone_elses_database(bare, table):
    bare.rows(f"create table {table}")
    refused_untouched(bare, "not a chessq warehouse")


@pytest.mark.parametrize(
    "content", [b"my notes\n" * 2000, b"SQLite format 3\0" + bytes(20_000)], ids=["text", "sqlite"]
)
def test_a_file_that_is_no_database(bare, content):
    bare.db.write_bytes(content)
    refused_untouched(bare, "is not a DuckDB file")


@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_a_damaged_warehouse(chessq, damage):
    whole = chessq.db.read_bytes()
    chessq.db.write_bytes(whole[:20_000] + (b"" if damage == "cut" else b"x" * (len(whole) - 20_000)))
    refused_untouched(chessq, "is damaged")


def test_a_newer_warehouse(chessq):
    chessq.rows("update chessq set schema_version = 99")
    refused_untouched(chessq, "newer chessq")


@pytest.mark.slow
def test_an_empty_database_left_by_the_shell_is_adopted(bare):
    duckdb.connect(bare.db).close()
    bare.load(collection(3))
    assert bare.count() == 3


def test_reading_creates_nothing(bare):
    assert "no warehouse" in bare("report", status=1).err
    assert "folder that exists" in bare.load(collection(1), "--db", "no/such.duckdb", status=1).err
    assert os.listdir() == ["games.pgn"]  # noqa: PTH208


@pytest.mark.parametrize("name", ["it's my: memory.db", "games.csv", "md:x", ":memory:"])
@pytest.mark.slow
def test_any_file_name_is_a_file(bare, monkeypatch, name):
    monkeypatch.setenv("CHESSQ_DB", name)
    bare.load(collection(3))
    assert bare.json("status")["games"] == 3
    assert Path(name).is_file()


@pytest.mark.slow
def test_games_and_their_position_commit_together(chessq, monkeypatch):
    def fail(connection, *files):
        run_steps(connection, *files)
        if "load/2_append/3_append" in files:
            raise duckdb.IOException("No space left on device")

    run_steps = append.run
    with monkeypatch.context() as patch:
        patch.setattr(append, "run", fail)
        chessq.load(collection(20), status=1)
    assert chessq.count() == chessq.count("sources") == 0
    assert "20 new" in chessq("import", "games.pgn").err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_full_disk(chessq):
    import resource

    chessq.load(collection(20))
    Path("more.pgn").write_text(collection(20_000, seed=1))
    done = run(
        "import", "more.pgn", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
    )
    assert (done.status, "is full" in done.err, "Traceback" in done.err) == (1, True, False), done.err
    assert chessq.count() == 20
    chessq("import", "more.pgn")
    assert chessq.count() == 20_020


def obey_permissions():
    import ctypes

    ctypes.CDLL(None).prctl(24, 1)  # PR_CAPBSET_DROP of CAP_DAC_OVERRIDE, so that root obeys them too


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
@pytest.mark.parametrize("read_only", ["chessq.duckdb", pytest.param(".", marks=pytest.mark.slow)])
def test_a_read_only_warehouse_that_needs_an_upgrade(chessq, read_only):
    chessq.rows("update chessq set definitions_digest = 'old'")
    Path(read_only).chmod(0o555)
    try:
        done = run("status", preexec_fn=obey_permissions)
    finally:
        Path(read_only).chmod(0o755)
    assert (done.status, "must be upgraded" in done.err, "read-only" in done.err) == (1, True, True), done.err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's permissions")
def test_a_read_only_folder(chessq, tmp_path):
    chessq.load(collection(20))
    Path("more.pgn").write_text(collection(5, seed=1))
    before = chessq.db.read_bytes()
    tmp_path.chmod(0o555)
    try:
        for target in [chessq.db, "new.duckdb"]:
            done = run("import", "more.pgn", "--db", target, preexec_fn=obey_permissions)
            assert (done.status, "read-only" in done.err) == (1, True), done.err
        assert run("report", preexec_fn=obey_permissions).status == 0
    finally:
        tmp_path.chmod(0o755)
    assert chessq.db.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda sound: b"",
        lambda sound: sound[:-9],
        lambda sound: b"x" + sound[1:],
        lambda sound: sound[:20] + b"\xff" + sound[21:],
    ],
)
def test_a_damaged_blank_is_made_again(monkeypatch, tmp_path, damage):
    monkeypatch.setattr(blank, "user_cache_path", lambda _: tmp_path / "cache")
    built = []

    def build(target):
        built.append(target.write_bytes(b"a blank warehouse" * 9))

    blank.write_blank(Path("first"), build)
    (kept,) = (tmp_path / "cache").iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    for name in ["second", "third"]:
        blank.write_blank(Path(name), build)
        assert (Path(name).read_bytes(), len(built)) == (Path("first").read_bytes(), 2)
