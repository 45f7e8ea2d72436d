"""What holds for each crawl, against a real server on loopback."""

import itertools
from dataclasses import replace

import pytest

from chessq.crawler.sites import lichess
from tests.support import sites
from tests.support.games import read_records, records
from tests.support.server import ERROR_PAGE, FAULTS

GAMES = list(records(240))


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setenv("CHESSQ_CONTACT", "me@example.com")
    monkeypatch.setattr("chessq.crawler.http.client.TIMEOUT_SECONDS", 0.5)
    monkeypatch.setattr(lichess, "SITE", replace(lichess.SITE, pause_after_429=0))


@pytest.fixture(params=sites.SITES)
def crawl(request, server):
    install, arguments = sites.SITES[request.param]
    install(server, GAMES)
    return [*arguments, *server.options]


def results(games):
    scores = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}
    return sorted((int(game["WhiteElo"]), int(game["BlackElo"]), scores[game["Result"]]) for game in games)


def stored(chessq):
    return chessq.rows("select white_elo, black_elo, white_score from games order by all")


@pytest.mark.parametrize("fault", FAULTS)
def test_faults_lose_nothing(chessq, server, crawl, fault):
    server.fail_every(2 if fault != "stall" else 3, fault)
    chessq(*crawl)
    assert stored(chessq) == results(GAMES)


def test_a_second_run_adds_nothing_and_downloads_no_finished_file(chessq, server, crawl):
    chessq(*crawl)
    server.log.clear()
    assert "Read 0 games" in chessq(*crawl).err
    assert not [request for request in server.log if request.status == 200 and "20" in request.path]
    assert not server.requests(".zip")
    assert stored(chessq) == results(GAMES)


def test_requests_are_spaced_and_never_overlap(chessq, server, crawl):
    server.fail_every(3, "503")
    chessq(*crawl, "--delay", 0.12)
    assert len(server.log) > 1
    for earlier, later in itertools.pairwise(server.log):
        assert later.arrived - earlier.arrived > 0.08  # the server's threads note arrivals late at times
        assert later.arrived > earlier.answered


def test_a_changed_site_is_never_taken_for_no_games(chessq, server, crawl):
    server.tamper = lambda request, reply: reply if "robots" in request.path else ERROR_PAGE
    assert "the site may have changed" in chessq(*crawl, status=1).err


@pytest.mark.parametrize(
    ("site", "file"),
    [
        ("twic", "careers/world-cup-2015.pgn"),
        ("broadcasts", "assorted/tata2018.pgn"),
        ("chesscom", "chesscom/api-export.pgn"),
        ("lichess", "lichess/dump-2025-05.pgn"),
    ],
)
def test_real_games_by_crawl_and_by_file_are_stored_once(chessq, server, corpus, site, file):
    games = [
        {tag: value.replace('"', "") for tag, value in game.items()} for game in read_records(corpus / file)
    ]
    install, arguments = sites.SITES[site]
    install(server, games)
    server.fail_every(3, "cut", "429", "html", "503")
    chessq(*arguments, *server.options)
    assert stored(chessq) == results(games)
    assert f"0 new, {len(games):,} duplicates" in chessq("import", corpus / file).err
