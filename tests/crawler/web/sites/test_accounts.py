import json
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from chessq.crawler.batch import START, Position
from chessq.crawler.formats.pgn.reader import read_games
from chessq.crawler.formats.pgn.replies import lichess_pgn
from chessq.crawler.web.sites import chesscom
from tests.support import sites
from tests.support.games import records
from tests.support.server import Reply

GAMES = list(records(30))


@pytest.fixture
def crawl(chessq, server, monkeypatch):
    monkeypatch.setenv("CHESSQ_CONTACT", "me@example.com")
    return lambda *arguments, **options: chessq("crawl", *arguments, *server.options, **options)


@pytest.mark.parametrize("site", ["lichess", "chesscom"])
def test_an_unknown_user_is_named_and_the_others_load(server, crawler, site):
    sites.SITES[site][0](server, GAMES)
    assert crawler(site, users=["nobody", "owner"]) == 30
    assert "has no user named nobody" in crawler.failures[0]


def test_a_user_name_cannot_change_the_address(server, crawl):
    crawl("lichess", "../../account", status=2)
    assert not server.log


@pytest.mark.parametrize(("body", "other_cause"), [(b"<html>", "User-Agent"), (b"{}", "no user named")])
def test_a_404_from_lichess_may_be_a_closed_account(server, crawler, body, other_cause):
    sites.lichess(server, GAMES)
    server.routes["/api/games/user/gone"] = Reply(body, 404)
    assert crawler("lichess", users=["gone", "owner"]) == 30
    (failure,) = crawler.failures
    assert "closed" in failure
    assert other_cause in failure


def test_lichess_fetches_only_what_is_new_and_waits_for_games_in_play(server, crawler):
    served = sites.lichess(server, GAMES)
    later = served.pop()
    served[25]["status"] = "started"
    assert crawler("lichess", users=["owner"]) == 28
    served[25]["status"] = "mate"
    served.append(later)
    assert crawler("lichess", users=["owner"]) == 5
    assert len({game["site"] for game in crawler.games if game["event"] == "Rated Blitz game"}) == 30


def test_a_lichess_stream_that_keeps_dying_is_followed_while_it_gets_further(server, crawler):
    sites.lichess(server, GAMES)
    server.tamper = lambda _, reply: replace(reply, cut_at=1200 if len(reply.body) > 1200 else None)
    assert crawler("lichess", users=["owner"]) == 30
    assert len(server.log) > 6


def test_lichess_games_that_do_not_count(chessq, server, crawl):
    served = sites.lichess(server, GAMES[:7])
    served[0]["status"] = "cheat"
    served[1]["status"] = "noStart"
    served[2] |= {"rated": False}
    served[3] |= {"swissTour": {"id": "Qq7Ww8Ee"}}
    served[4] |= {"arenaTour": {"id": "Qq7Ww8Ee", "name": "Club Arena"}}
    served[5] |= {"arenaTour": {"id": "Qq7Ww8Ee", "name": "Casual Friday Arena"}, "speed": "rapid"}
    for game in served[1:5]:
        for side in game["players"].values():
            del side["ratingDiff"]
    crawl("lichess", "owner")
    assert chessq.count() == 7
    assert chessq.rows("select link[-1], pool, opening, started_at::text from rated_games order by 1") == [
        ("5", "lichess rapid", "Ruy Lopez", "2023-11-14 00:00:05"),
        ("6", "lichess blitz", "Ruy Lopez", "2023-11-14 00:00:06"),
    ]


def test_a_lichess_record_has_the_tags_of_its_own_pgn(corpus):
    games = list(map(json.loads, (corpus / "replies/lichess-user-games.ndjson").read_text().splitlines()))
    names = ["site", "white", "black", "result", "utc_date", "utc_time", "white_elo", "termination"]
    names += ["time_control", "white_rating_diff", "black_rating_diff"]
    ours, theirs = (
        read_games("", texts, START).games.select(names).to_pylist()
        for texts in (map(lichess_pgn, games), (game["pgn"] for game in games))
    )
    assert ours == theirs


def test_reading_saved_records_needs_no_http_library():
    code = "import sys; import chessq.crawler.formats.pgn.replies; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_token_is_sent_but_never_shown_or_stored(chessq, server, crawl, crawler, monkeypatch):
    monkeypatch.setenv("LICHESS_TOKEN", "lip_SECRET")
    sites.lichess(server, GAMES)
    sites.chesscom(server, GAMES)
    shown = crawl("lichess", "owner", "nobody", status=1).err
    crawler("chesscom", users=["owner"])
    shown += str([crawler.said, crawler.positions])
    assert {request.headers.get("Authorization") for request in server.requests("/api")} == {
        "Bearer lip_SECRET"
    }
    assert {request.headers.get("Authorization") for request in server.requests("/pub")} == {None}
    assert "SECRET" not in shown + str(chessq.rows("from sources"))


def test_chesscom_needs_a_contact(server, crawl, monkeypatch):
    monkeypatch.delenv("CHESSQ_CONTACT")
    (message,) = crawl("chesscom", "owner", status=1).err.splitlines()
    assert "CHESSQ_CONTACT" in message
    assert not server.log


def asked_for(server, crawler):
    """The months that a Chess.com crawl asks for, and how many games it reads."""
    server.log.clear()
    read = crawler("chesscom", users=["owner"])
    return [request.path[-2:] for request in server.log[1:]], read


def test_chesscom_fetches_the_month_in_progress_again(server, crawler):
    months = sites.chesscom(server, GAMES)
    *_, (last, games) = months.items()
    late, next_month = games.pop(), games.pop()
    assert asked_for(server, crawler) == (["01", "02", "03"], 28)
    games.append(late)
    months[last[:-1] + "4"] = [next_month]
    assert asked_for(server, crawler) == (["02", "03", "04"], 9 + 1)
    assert len({game["link"] for game in crawler.games}) == 30


def test_a_chesscom_month_is_closed_only_by_a_reply_that_cannot_be_stale(server, crawler, monkeypatch):
    first, _ = sites.chesscom(server, GAMES, files=2).values()
    not_yet_shown = [first.pop() for _ in range(7)]
    now = time.time()
    for hours, expected in [(0, (["01", "02"], 23)), (11.9, (["01", "02"], 0))]:
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        assert asked_for(server, crawler) == expected
    first += not_yet_shown
    monkeypatch.setattr(time, "time", lambda: now + chesscom.STALE_SECONDS + 1)
    assert asked_for(server, crawler) == (["01", "02"], 15)
    assert asked_for(server, crawler) == (["02"], 0)


def test_a_chesscom_month_that_version_1_closed_is_asked_for_once_more(server, crawler):
    sites.chesscom(server, GAMES)
    crawler.positions["chess.com/member/owner/2020/01"] = Position('"stale"', finished=True)
    assert asked_for(server, crawler) == (["01", "02", "03"], 30)
    assert asked_for(server, crawler) == (["02", "03"], 0)


@pytest.mark.slow
def test_status_shows_what_a_crawl_dropped(chessq, server, crawl):
    (games,) = sites.chesscom(server, GAMES, files=1).values()
    games[3]["pgn"] = games[3]["pgn"].replace(" 2. ", " {never closed 2. ")
    assert "Dropped: 1" in crawl("chesscom", "owner").err
    crawl("chesscom", "owner")
    assert server.log[-1].status == 304
    assert [(row["games"], row["dropped"]) for row in chessq.json("status")["sources"]] == [(29, 1)]


def test_chesscom_games_that_do_not_count(chessq, server, crawl):
    games = next(iter(sites.chesscom(server, GAMES[:2], files=1).values()))
    games[0]["rated"] = False
    del games[1]["pgn"]
    games[1] |= {"rules": "bughouse", "end_time": 1_700_000_000}
    games[1] |= {
        "white": {"username": "a", "rating": 900},
        "black": {"username": "b", "rating": 900, "result": "win"},
    }
    crawl("chesscom", "owner")
    assert chessq.rows("select reason from left_out order by 1") == [
        ("casual",),
        ("variant or set-up position",),
    ]


def test_links_to_other_hosts_are_not_followed(server, crawler):
    sites.chesscom(server, GAMES)
    with type(server)() as stranger:
        links = [
            f"{stranger.url}/pub/player/owner/games/2019/12",
            f"{server.url}/pub/player/owner/games/2020/01",
        ]
        server.routes["/pub/player/owner/games/archives"] = sites.json_reply({"archives": links})
        assert crawler("chesscom", users=["owner"]) == 10
    assert "not its own host" in crawler.failures[0]
    assert not stranger.log


@pytest.mark.slow
def test_recorded_replies(chessq, server, crawl, corpus):
    replies = corpus / "replies"
    lines = [
        (replies / name).read_bytes().strip()
        for name in ["lichess-user-games.ndjson", "lichess-one-game.json"]
    ]
    server.routes["/api/games/user/owner"] = Reply(b"\n".join(lines))
    crawl("lichess", "owner")
    assert chessq.rows(
        "select pool, white_elo, black_elo, white_score, played_on::text from rated_games"
    ) == [("lichess blitz", 1790, 1810, 1, "2025-12-15")]
    games = [json.loads(line) for line in lines[0].splitlines()]
    assert "0 new, 3 duplicates" in chessq.load("".join(game["pgn"] for game in games)).err

    month = (replies / "chesscom-month.json").read_bytes()
    server.routes["/pub/player/owner/games/archives"] = sites.json_reply(
        {"archives": ["/pub/player/owner/games/2020/05"]}
    )
    server.routes["/pub/player/owner/games/2020/05"] = Reply(month)
    crawl("chesscom", "owner")
    expected = [
        (game["url"], f"chesscom {game['time_class']}", game["white"]["rating"])
        for game in json.loads(month)["games"]
    ]
    assert chessq.rows(
        "select link, pool, white_elo from games where pool like 'chesscom%' order by 1"
    ) == sorted(expected)
