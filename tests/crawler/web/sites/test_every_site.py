"""What holds for each crawl, against a real server on loopback."""

import itertools
from dataclasses import replace
from importlib import import_module

import pytest

from chessq.crawler.errors import SiteError
from chessq.crawler.web.sites import event, lichess
from tests.support import sites
from tests.support.crawling import SCORES
from tests.support.games import read_records, records
from tests.support.server import ERROR_PAGE, FAULTS

GAMES = list(records(120))


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setenv("CHESSQ_CONTACT", "me@example.com")
    for module in (lichess, event):
        monkeypatch.setattr(module, "SITE", replace(module.SITE, pause_after_429=0))


@pytest.fixture(params=sites.SITES)
def site(request, server):
    sites.SITES[request.param][0](server, GAMES)
    return request.param


def results(games):
    return sorted((int(game["WhiteElo"]), int(game["BlackElo"]), SCORES[game["Result"]]) for game in games)


def stored(chessq):
    return chessq.rows("select white_elo, black_elo, white_score from games order by all")


def replies_with_games(server):
    return [request for request in server.log if request.status == 200 and sites.holds_games(request.body)]


@pytest.mark.parametrize("fault", FAULTS)
def test_faults_lose_nothing(crawler, server, site, fault, monkeypatch):
    if fault == "stall":
        monkeypatch.setattr("chessq.crawler.web.http.client.TIMEOUT_SECONDS", 0.15)
    server.fail_every(2 if fault != "stall" else 3, fault)
    crawler(site, **sites.OPTIONS[site])
    assert crawler.results() == results(GAMES)
    assert not crawler.failures


def test_a_second_run_adds_nothing_and_downloads_no_finished_file(crawler, server, site):
    crawler(site, **sites.OPTIONS[site])
    assert replies_with_games(server)
    server.log.clear()
    assert crawler(site, **sites.OPTIONS[site]) == 0
    # Only the top of each of chesstempo's lists can show that it has nothing new.
    tops = [("/requests/gameslist.php", "0")] * len(sites.PLAYERS) if site == "chesstempo" else []
    assert [
        (request.path, request.fields.get("startIndex")) for request in replies_with_games(server)
    ] == tops
    assert crawler.results() == results(GAMES)
    start = import_module(f"chessq.crawler.web.sites.{site}").SOURCES
    assert all(source.startswith(start) for source in crawler.positions)


@pytest.mark.slow
def test_the_command_stores_the_games_and_the_position(chessq, server, site):
    crawl = [*sites.SITES[site][1], *server.options]
    chessq(*crawl)
    assert "Read 0 games" in chessq(*crawl).err
    assert stored(chessq) == results(GAMES)
    chessq("remove", site)
    assert chessq.count() == 0


@pytest.mark.slow
def test_requests_are_spaced_and_never_overlap(crawler, server, site):
    server.fail_every(3, "503")
    crawler(site, delay=0.08, **sites.OPTIONS[site])
    assert len(server.log) > 1
    for earlier, later in itertools.pairwise(server.log):
        assert later.arrived - earlier.arrived > 0.04  # the server's threads note arrivals late at times
        assert later.arrived > earlier.answered


def test_a_changed_site_is_never_taken_for_no_games(crawler, server, site):
    server.tamper = lambda request, reply: reply if "robots" in request.path else ERROR_PAGE
    with pytest.raises(SiteError, match=r"the site may have changed.*4 tries"):
        crawler(site, **sites.OPTIONS[site])


@pytest.mark.slow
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
