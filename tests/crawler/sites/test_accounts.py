import json

import pytest

from tests.support import sites
from tests.support.games import records
from tests.support.server import Reply

GAMES = list(records(30))


@pytest.fixture
def crawl(chessq, server, monkeypatch):
    monkeypatch.setenv("CHESSQ_CONTACT", "me@example.com")
    return lambda *arguments, **options: chessq("crawl", *arguments, *server.options, **options)


@pytest.mark.parametrize("site", ["lichess", "chesscom"])
def test_an_unknown_user_is_named_and_the_others_load(chessq, server, crawl, site):
    sites.SITES[site][0](server, GAMES)
    assert "has no user named nobody" in crawl(site, "nobody", "owner", status=1).err
    assert chessq.count() == 30


def test_a_user_name_cannot_change_the_address(server, crawl):
    crawl("lichess", "../../account", status=2)
    assert not server.log


def test_an_html_404_from_lichess_is_not_an_unknown_user(server, crawl):
    server.routes["/api"] = Reply(b"<html>", 404)
    assert "User-Agent" in crawl("lichess", "owner", status=1).err


def test_lichess_fetches_only_what_is_new_and_waits_for_games_in_play(chessq, server, crawl):
    served = sites.lichess(server, GAMES)
    later = served.pop()
    served[25]["status"] = "started"
    crawl("lichess", "owner")
    assert chessq.count() == 28
    served[25]["status"] = "mate"
    served.append(later)
    assert "Read 5 games: 2 new" in crawl("lichess", "owner").err
    assert chessq.count("rated_games where pool = 'lichess blitz'") == 30


def test_the_token_is_sent_but_never_shown_or_stored(chessq, server, crawl, monkeypatch):
    monkeypatch.setenv("LICHESS_TOKEN", "lip_SECRET")
    sites.lichess(server, GAMES)
    sites.chesscom(server, GAMES)
    shown = crawl("lichess", "owner", "nobody", status=1).err + crawl("chesscom", "owner").err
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


def test_chesscom_fetches_the_month_in_progress_again(chessq, server, crawl):
    months = sites.chesscom(server, GAMES)
    *_, (last, games) = months.items()
    late, next_month = games.pop(), games.pop()
    crawl("chesscom", "owner")
    games.append(late)
    months[last[:-1] + "4"] = [next_month]
    server.log.clear()
    assert "2 new" in crawl("chesscom", "owner").err
    assert [request.path[-2:] for request in server.log] == ["es", "03", "04"]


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
    assert chessq.rows("select reason from left_out") == [("casual",), ("variant or set-up position",)]


def test_links_to_other_hosts_are_not_followed(chessq, server, crawl):
    sites.chesscom(server, GAMES)
    with type(server)() as stranger:
        links = [
            f"{stranger.url}/pub/player/owner/games/2019/12",
            f"{server.url}/pub/player/owner/games/2020/01",
        ]
        server.routes["/pub/player/owner/games/archives"] = sites.json_reply({"archives": links})
        assert "not its own host" in crawl("chesscom", "owner", status=1).err
    assert not stranger.log
    assert chessq.count() == 10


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
