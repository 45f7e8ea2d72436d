import shutil
from pathlib import Path

import pytest

from tests.support import sites
from tests.support.games import collection, pgn, records
from tests.support.reference import assert_reference_values


@pytest.mark.slow
def test_files_folders_members_and_crawls(chessq, server):
    Path("in").mkdir()
    Path("in/a.pgn").write_text(collection(5))
    Path("in2.pgn").write_text(collection(5) + collection(3, seed=1))
    Path("both.zip").write_bytes(
        sites.zipped({"a.pgn": collection(2, seed=2), "b.pgn": collection(4, seed=3)})
    )
    chessq("import", "in", "in2.pgn", "both.zip")
    sites.twic(server, list(records(6, seed=4)))
    chessq("crawl", "twic", *server.options)

    for unknown in ["in2", ""]:
        assert "Nothing was removed" in chessq("remove", "in", unknown, status=1).err
    assert chessq.count() == 20
    shutil.rmtree("in")
    message = chessq("remove", "in", "both.zip/a.pgn", "twic").err
    assert "8 games went, and 12 remain" in message
    assert str(Path("in/a.pgn").resolve()) in message
    assert Path("both.zip").exists()
    assert "2 new" in chessq("import", "both.zip").err


@pytest.mark.slow
def test_the_import_says_how_to_remove_what_a_file_no_longer_holds(chessq):
    chessq.load(collection(3), name="my games.pgn")
    message = chessq.load(pgn(), name="my games.pgn").err
    assert "no longer holds 3 games" in message
    assert f"chessq remove --kept '{Path('my games.pgn').resolve()}'" in message
    assert "3 games went, and 1 remain" in chessq("remove", "--kept", "my games.pgn").err


def test_it_creates_no_warehouse(bare):
    assert "no warehouse" in bare("remove", "a.pgn", status=1).err
    assert not bare.db.exists()


@pytest.mark.slow
def test_what_remains_is_what_the_other_source_gives(chessq, corpus):
    chessq("import", corpus / "careers" / "Carlsen.pgn", corpus / "reference.pgn")
    chessq("remove", corpus / "careers" / "Carlsen.pgn")
    assert_reference_values(chessq.json("report")["pools"][0], corpus)


@pytest.mark.slow
def test_the_games_of_a_member_that_has_gone_from_its_zip_are_kept(chessq):
    members = {"a.pgn": collection(2), "b.pgn": collection(3, seed=1)}
    chessq.load(sites.zipped(members), name="both.zip")
    message = chessq.load(sites.zipped({"a.pgn": members["a.pgn"]}), name="both.zip").err
    assert "both.zip/b.pgn seems replaced or cleared out: it no longer holds 3 games" in message
    assert "3 games went, and 2 remain" in chessq("remove", "--kept", "both.zip").err
    assert [Path(row["source"]).name for row in chessq.json("status")["sources"]] == ["a.pgn"]
