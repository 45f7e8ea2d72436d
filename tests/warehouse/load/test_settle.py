"""Settling under strain."""

import warnings
import zipfile

import duckdb
import pytest

from chessq.warehouse.load import settle
from tests.support.games import collection
from tests.support.store import store_at


def test_a_settling_that_runs_out_of_memory_is_run_again(chessq, monkeypatch):
    run_steps, tries = settle._run_steps, []
    monkeypatch.setattr(settle, "_run_steps", lambda *given: (tries.append(1), run_steps(*given)))
    with store_at(chessq.db) as store:
        store.append([*store.batches("a.pgn", collection(30)), *store.batches("b.pgn", collection(30))])
        store.connection.execute("set memory_limit = '6MB'")
        settle.settle(store.connection)
        assert (len(tries), store.count(), store.rows("select count(*) from copies")) == (2, 30, [(60,)])


@pytest.mark.slow
def test_two_members_of_one_name_are_both_stored_once(chessq):
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile("games.zip", "w") as archive:
        archive.writestr("a.pgn", collection(5))
        archive.writestr("a.pgn", collection(7, seed=2))
    assert "12 new" in chessq("import", "games.zip").err
    assert "0 new" in chessq("import", "games.zip", "--pool", "club").err
    assert chessq.count("games where not is_kept") == 12


@pytest.mark.slow
def test_a_settling_that_fails_is_told_and_status_shows_what_waits(chessq, monkeypatch, caplog):
    def fail(*_):
        raise duckdb.IOException("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(settle, "_run_steps", fail)
        assert "is full" in chessq.load(collection(5), status=1).err
        status = chessq.json("status")
    assert ("do not count yet" in caplog.text, "is full" in caplog.text) == (True, True)
    assert (status["games"], status["pending"], status["sources"][0]["finished"]) == (0, 5, False)
    status = chessq.json("status")
    assert (status["games"], "pending" in status, status["sources"][0]["finished"]) == (5, False, True)


@pytest.mark.slow
def test_a_unique_index_of_the_users_is_named_as_the_cause(chessq):
    chessq.load(collection(5))
    chessq.rows("create unique index once on games (white, black, played_on)")
    assert "A unique index of yours" in chessq.load(collection(6), name="more.pgn", status=1).err
    assert chessq.count() == 5
