import io
import json

import pytest

from chessq.crawler.errors import SiteError
from tests.support import sites
from tests.support.games import as_pgn, read_records, records
from tests.support.reference import assert_reference_values
from tests.support.server import CHALLENGE, Reply

GAMES = list(records(400))
CARLSEN = "1503015"


@pytest.fixture
def crawl(chessq, server):
    return lambda *arguments, **options: chessq("crawl", "--yes", *server.options, *arguments, **options)


@pytest.fixture
def fetch(crawler):
    return lambda **options: crawler("chesstempo", **sites.OPTIONS["chesstempo"] | options)


def ids(crawler):
    return {game["link"].rpartition("/")[2] for game in crawler.games}


@pytest.mark.parametrize(("answer", "status"), [("", 1), ("n\n", 1), ("y\n", 0)])
@pytest.mark.slow
def test_it_asks_before_the_first_request(chessq, server, monkeypatch, answer, status):
    sites.chesstempo(server, GAMES)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert "reportedly forbid" in chessq("crawl", *server.options, status=status).err
    assert bool(server.log) == (status == 0)


@pytest.mark.slow
def test_the_default_is_7500_games_shared_evenly_and_newest_first(chessq, server, crawl):
    games = list(records(8000))
    sites.chesstempo(server, games, cap=700, plays=lambda number, _: [list(sites.PLAYERS)[number % 4]])
    crawl()
    assert chessq.rows("select count(*) from games group by source") == [(1875,)] * 4
    assert chessq.rows("select min(split_part(link, '/', -1)::int) from games") == [(500,)]


def test_games_between_the_players_count_once_and_a_short_list_is_made_up_for(server, crawler, fetch):
    lists = sites.chesstempo(server, GAMES, cap=30)
    del lists[CARLSEN][5:]
    fetch(games=333)
    assert len(ids(crawler)) == 333


def test_a_later_run_takes_new_games_and_more_old_ones(server, crawler, fetch):
    lists = sites.chesstempo(server, GAMES)
    newest, lists[CARLSEN] = lists[CARLSEN][:3], lists[CARLSEN][3:]
    fetch(players=[1503014], games=50)
    lists[CARLSEN][:0] = newest
    assert fetch(players=[1503014], games=50) == 3
    assert fetch(players=[1503014], games=80) == 27
    assert ids(crawler) == {game["game_id"] for game in lists[CARLSEN][:80]}
    assert all("1503014" in (game.get("white_fide_id"), game.get("black_fide_id")) for game in crawler.games)


def test_dropped_games_are_counted_across_runs(server, crawler, fetch):
    listed = sites.chesstempo(server, GAMES)[CARLSEN]
    listed[3]["moves_san"] = listed[53]["moves_san"] = ["e4", "{"]
    assert [fetch(players=[1503014], games=games) for games in (50, 80)] == [49, 29]
    assert [position.dropped for position in crawler.positions.values()] == [2]


@pytest.mark.parametrize("change", ["grows", "shrinks", "repeats", "reorders"])
def test_shifting_pages_lose_nothing(server, crawler, fetch, change):
    listed = sites.chesstempo(server, GAMES, cap=20)[CARLSEN]
    held_back = [listed.pop(0) for _ in range(7)]
    replies = []

    def tamper(_, reply):
        replies.append(reply)
        if len(replies) == 4 and change == "grows":
            listed[:0] = held_back
        elif len(replies) == 4 and change == "shrinks":
            del listed[:7]
        elif len(replies) == 4 and change == "reorders":
            listed[39], listed[40] = listed[40], listed[39]
        return replies[-2] if len(replies) == 5 and change == "repeats" else reply

    server.tamper = tamper
    fetch(players=[1503014])
    assert ids(crawler) >= {game["game_id"] for game in listed}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=403), "refused"),
        (Reply(CHALLENGE), "challenge"),
        (Reply(status=410), "retired"),
        (Reply(b""), "changed"),
        (Reply(b'{"error": "login"}'), "changed"),
        (Reply(b'{"result": {"total_games": 175, "games": []}}'), "changed"),
        (Reply(b'{"result": {"total_games": 175, "games": [{"game_id": 1, "elo_w": 2000}]}}'), "changed"),
    ],
)
def test_a_stop_names_its_cause_keeps_its_games_and_resumes(server, crawler, fetch, reply, cause):
    sites.chesstempo(server, GAMES, cap=50)
    server.tamper = lambda _, good: good if len(server.log) < 8 else reply
    with pytest.raises(SiteError, match=cause):
        fetch()
    kept = len(crawler.games)
    assert 0 < kept < 400
    server.tamper = lambda _, good: good
    assert fetch() == 700 - kept  # three games in four are on two lists
    assert len(ids(crawler)) == 400


@pytest.mark.slow
def test_a_stop_stores_its_games_and_names_other_sources(chessq, server, crawl):
    sites.chesstempo(server, GAMES, cap=50)
    server.tamper = lambda _, good: good if len(server.log) < 7 else Reply(status=403)
    message = crawl("--player", 1503014, "--player", 4100018, "--games", 200, status=1).err.splitlines()
    assert "refused" in message[-2]
    assert "chessq crawl broadcasts" in message[-1]
    assert "chessq import" in message[-1]
    kept = chessq.count()
    assert (
        0 < kept == chessq.count("games where coalesce(white_fide_id, black_fide_id) in (1503014, 4100018)")
    )
    server.tamper = lambda _, good: good
    resumed = crawl("--player", 1503014, "--player", 4100018, "--games", 200).err
    assert f" games: {200 - kept} new" in resumed
    assert chessq.count() == 200


def test_an_unknown_player(server, fetch):
    sites.chesstempo(server, GAMES)
    with pytest.raises(SiteError, match="no player with the FIDE id 7"):
        fetch(players=[7])


def serve_pages(server, mark):
    for number in [10, 11, 13]:
        game = sites.chesstempo_game(number, GAMES[number])
        game["moves_lalg"] = [f"a1{square}" for square in game.pop("moves_san")]
        page = f"<html><script>1</script><script {mark}>{json.dumps({'gameData': game})}</script>"
        server.routes[f"/game-database/game/{number}"] = Reply(page.encode())


@pytest.mark.parametrize("mark", ['id="ct-config-data"', 'class="a ct-config-data"', "ct-config-data"])
def test_single_pages(server, crawler, mark):
    serve_pages(server, mark)
    assert crawler("chesstempo_pages", ids=range(10, 15)) == 3
    server.log.clear()
    crawler("chesstempo_pages", ids=range(11, 14))
    assert not server.log
    crawler("chesstempo_pages", ids=range(11, 15))
    assert [position.dropped for position in crawler.positions.values()] == [2]
    with pytest.raises(SiteError, match="no page"):
        crawler("chesstempo_pages", ids=range(20, 23))


@pytest.mark.slow
def test_single_pages_are_stored_as_the_games_they_are(chessq, server, crawl):
    serve_pages(server, "ct-config-data")
    assert "Dropped: 1 no page" in crawl("--ids", "10-13").err
    assert chessq.rows("select dropped from sources") == [(1,)]
    assert "3 duplicates" in chessq.load(as_pgn(GAMES[10:14])).err


@pytest.mark.slow
def test_the_reference_games_give_the_reference_values(chessq, server, crawl, corpus):
    fide_ids = {
        f"{name},{initial}": fide_id
        for (fide_id, name), initial in zip(sites.PLAYERS.items(), "MGFL", strict=True)
    }

    def plays(_, game):
        names = [game[colour].replace(" ", "").partition(",") for colour in ("White", "Black")]
        return [fide_ids.get(f"{surname},{given[:1]}", 0) for surname, _, given in names]

    sites.chesstempo(server, list(read_records(corpus / "reference.pgn")), cap=250, plays=plays)
    server.fail_every(4, "503", "cut", "429")
    crawl()
    assert_reference_values(chessq.json("report")["pools"][0], corpus)
    chessq("import", corpus / "reference.pgn")
    assert chessq.count() == 6692


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.slow
def test_a_game_between_two_crawled_players_has_both_their_ids(chessq, server, crawl, order):
    pair = list(sites.PLAYERS)[:2]
    sites.chesstempo(server, GAMES[:6], plays=lambda number, _: pair[:: 1 if number % 2 else -1])
    crawl(*(word for player in pair[::order] for word in ("--player", player)), "--games", 6)
    found = chessq.rows("select white_fide_id, black_fide_id from games order by played_on")
    assert found == [tuple(pair[::-1]), tuple(pair)] * 3
