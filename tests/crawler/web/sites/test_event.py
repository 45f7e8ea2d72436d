"""`chessq crawl event`, against a stand-in on loopback."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from pathlib import Path

import httpx
import pytest
import respx

from chessq.crawler.streams.unpack import zstd
from chessq.crawler.web.sites import event as site
from chessq.crawler.web.sites.event.description import id_in, parts_of, rounds_of
from tests.support.broadcast import Broadcast, as_pgn, games_in, simulated
from tests.support.events import all_play_all, by_score
from tests.support.product import spawn, until
from tests.support.server import Reply

ADDRESS = "https://lichess.org/broadcast/open/Tour0001"


def unfinished(games, finished):
    return [
        game | {"Result": "*", "moves": ""} if place >= finished else game for place, game in enumerate(games)
    ]


@pytest.mark.parametrize(
    ("address", "is_round"),
    [
        ("AbCd1234", None),
        ("https://lichess.org/broadcast/an-open/AbCd1234#players", False),
        ("lichess.org/broadcast/an-open/round-10/AbCd1234?x=1", True),
        ("https://lichess.org/broadcast/an-open/round-10/AbCd1234/Game5678", True),
    ],
)
def test_an_address_is_read_as_people_copy_it(address, is_round):
    assert id_in(address) == ("AbCd1234", is_round)


@pytest.mark.slow
def test_a_crawl_stores_games_pairings_and_facts_and_then_only_what_may_change(chessq, server):
    games = simulated(all_play_all(6))
    empty = games[-1] | {
        "White": "?",
        "Black": "?",
        "Result": "*",
        "GameURL": games[-1]["GameURL"][:-1] + "X",
    }
    broadcast = Broadcast(
        server, [*unfinished(games, 7), empty], "City Masters", format="6-player round-robin"
    )
    broadcast.extras = {
        n: {"customScoring": {colour: {"win": 3, "draw": 1} for colour in ("white", "black")}}
        for n in range(6)
    }
    said = chessq(
        "crawl", "event", "https://lichess.org/broadcast/open/round-2/R0010002", *server.options
    ).err
    assert "Dropped: 1 a board without players" in said
    assert "study:read" in said
    (pool,) = chessq.json("event", "city")["pools"]
    assert [pool[name] for name in ("event", "system", "rounds", "is_over", "scoring", "speed")] == [
        *("City Masters", "round-robin", 5, False, [3, 1, 0], "classical")
    ]
    assert len(pool["next_round"]) == 2
    assert chessq.rows("select min(played_on), max(played_on) from games") == [
        (date(2024, 3, 1), date(2024, 3, 5))
    ]

    broadcast.games[:], server.log[:] = games, []
    chessq("crawl", "event", "Tour0001", *server.options)
    assert [request.path[-8:-4] for request in server.requests(".pgn")] == ["0003", "0004", "0005"]
    assert chessq.rows("select count(*), count(white_score) from games") == [(15, 15)]
    server.log.clear()
    chessq("crawl", "event", ADDRESS, *server.options)
    assert not server.requests(".pgn")


@pytest.mark.parametrize("is_crawled_first", [True, False])
@pytest.mark.slow
def test_its_games_are_those_of_the_monthly_file(chessq, server, is_crawled_first):
    games = simulated(all_play_all(6))
    Broadcast(server, games, "City Masters")
    Path("month.pgn").write_bytes(
        b"".join(
            as_pgn(game | {"Event": "Masters", "moves": "1. e4 e5 2. Nf3 Nc6 3. d4"}) for game in games[:9]
        )
    )
    for command in [("crawl", "event", ADDRESS, *server.options), ("import", "month.pgn")][
        :: 1 if is_crawled_first else -1
    ]:
        chessq(*command)
    assert chessq.rows("select event, games, first_day from events") == [
        ("City Masters", 15, date(2024, 3, 1))
    ]


@pytest.mark.slow
def test_a_play_offs_like_games_on_one_day_stay_apart(chessq, server):
    games = [(1, 0, 1, 0.5), (2, 1, 0, 0.5), (3, 0, 1, 0.5), (4, 1, 0, 0.5), (5, 0, 1, 0.5), (6, 1, 0, 1)]
    broadcast = Broadcast(server, simulated(games), format="2-game match")
    broadcast.extras = {n: {"name": f"Tiebreak {n - 2}", "startsAt": 1709600000000} for n in range(3, 7)}
    chessq("crawl", "event", ADDRESS, *server.options)
    (pool,) = chessq.json("event", "open")["pools"]
    assert (pool["games"], len(pool["playoff"]), pool["winners"]) == (2, 4, ["P1, X"])


def test_boards_are_one_event_and_sections_are_two(chessq, server):
    names = {"Tour0001": "Open | Boards 1-4", "Tour0002": "Open | Boards 5-8", "Tour0003": "Women"}
    group, games = [{"id": tour, "name": name} for tour, name in names.items()], by_score(16, 5)
    for half, (tour, name) in enumerate(names.items()):
        theirs = [game for place, game in enumerate(games) if place % 8 // 4 == half % 2]
        Broadcast(server, simulated(theirs, tour), f"Cup | {name}", tour, group, format="5-round Swiss")
    chessq("crawl", "event", "Tour0002", *server.options)
    assert chessq.rows("select event, system, games, is_over from events") == [
        ("Cup | Open", "swiss", 40, True)
    ]
    assert not server.requests("Tour0003")


def test_recorded_replies_are_understood(corpus):
    tour, round_ = (
        json.loads((corpus / f"replies/lichess-broadcast-{name}.json").read_text())
        for name in ("tournament", "round")
    )
    assert [(it.number, it.tags["event_rounds"], it.finished_at) for it in rounds_of([tour])][:2] == [
        (1, "3", None),
        (2, "3", None),
    ]
    (armageddon,) = rounds_of([round_ | {"rounds": [round_["round"]]}])
    assert (armageddon.number, armageddon.scoring, parts_of(round_)) == (9, None, ["PcsMbQ9J"])
    assert [armageddon.tags[name] for name in ("date", "speed")] == ["2025-06-05", "blitz"]


@respx.mock
def test_a_refusal_says_how_to_get_a_token(chessq, monkeypatch):
    monkeypatch.setenv("LICHESS_TOKEN", "lip_old")
    route = respx.get("https://lichess.org/api/broadcast/Tour0001").mock(httpx.Response(401))
    said = chessq("crawl", "event", ADDRESS, status=1).err
    assert route.calls[0].request.headers["Authorization"] == "Bearer lip_old"
    assert "oauth/token/create" in said
    assert "lip_old" not in said
    assert (
        "no broadcast's address"
        in chessq("crawl", "event", "https://example.org/broadcast/a/Tour0001", status=1).err
    )


@pytest.mark.slow
def test_a_move_stores_nothing_no_lock_is_held_and_a_signal_ends_it(chessq, server):
    broadcast = Broadcast(server, unfinished(simulated(all_play_all(4)), 1))
    with spawn("crawl", "event", ADDRESS, "--follow", *server.options) as crawl:
        try:
            until(
                lambda: (
                    broadcast.listeners
                    and chessq.json("sql", "select count(*) from games") == [{"count_star()": 6}]
                )
            )
            time.sleep(1)
            before = chessq.db.stat().st_mtime_ns
            broadcast.change(1, moves="1. d4", ECO="A40")
            time.sleep(1.5)
            assert chessq.db.stat().st_mtime_ns == before
            assert chessq.count() == 6  # which takes the lock for writing
        finally:
            crawl.terminate()
        assert "Interrupted" in crawl.communicate(timeout=30)[1]


@pytest.mark.slow
def test_a_real_event_replayed_result_by_result_ends_as_its_file_does(chessq, server, corpus, monkeypatch):
    with zstd.open(corpus / "events/candidates-2026-round-7.pgn.zst", "rt", encoding="utf-8") as file:
        games = games_in(file.read())[:28]
    broadcast = Broadcast(server, unfinished(games, 0), "Candidates", format="8-player round-robin")
    monkeypatch.setattr(site, "SITE", replace(site.SITE, pause_after_429=1))
    page, refusals = Path("live.html"), iter([Reply(status=429)])

    def replay():
        try:
            until(lambda: broadcast.listeners)
            broadcast.change(0, Result="0-1", moves=games[0]["moves"])
            for number, game in enumerate(games):
                if number == 14:
                    server.tamper = lambda request, reply: (
                        next(refusals, reply) if "stream" in request.path else reply
                    )
                if number % 9 == 5:
                    broadcast.drop()
                time.sleep(1 if number == 0 else 0.2)
                broadcast.change(number, **game)
        finally:
            broadcast.games[:] = games

    with spawn("event", "candidates", "--watch", "-o", page) as watch, ThreadPoolExecutor() as pool:
        try:
            replaying = pool.submit(replay)
            assert (
                "Every round has finished"
                in chessq("crawl", "event", ADDRESS, "--follow", *server.options).err
            )
            replaying.result()
            facts = {
                "Event": "Candidates",
                "EventRounds": 7,
                "TimeClass": "classical",
                # A broadcast's file may bear the days of setting up, and so would name no first day.
                **dict.fromkeys(["Site", "GameURL", "BroadcastURL", "BroadcastName"], ""),
            }
            Path("whole.pgn").write_bytes(
                b"".join(
                    as_pgn(game | facts | {"Date": f"2024.03.{1 + n // 4:02}", "UTCDate": "", "UTCTime": ""})
                    for n, game in enumerate(games)
                )
            )
            chessq("event", "whole.pgn", "-o", "whole.html", "--db", "none.duckdb")
            until(lambda: page.exists() and page.read_text() == Path("whole.html").read_text(), 30)
        finally:
            watch.terminate()
    assert "Sindarov, Javokhir won with 6 points" in page.read_text()
    assert [request.status for request in server.requests("stream")].count(429) == 1
