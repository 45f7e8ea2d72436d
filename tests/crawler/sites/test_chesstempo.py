import io
import json

import pytest

from tests.support import sites
from tests.support.games import as_pgn, read_records, records
from tests.support.reference import assert_reference_values
from tests.support.server import CHALLENGE, Reply

GAMES = list(records(400))
CARLSEN = "1503015"


@pytest.fixture
def crawl(chessq, server):
    return lambda *arguments, **options: chessq("crawl", "--yes", *server.options, *arguments, **options)


@pytest.mark.parametrize(("answer", "status"), [("", 1), ("n\n", 1), ("y\n", 0)])
def test_it_asks_before_the_first_request(chessq, server, monkeypatch, answer, status):
    sites.chesstempo(server, GAMES)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert "reportedly forbid" in chessq("crawl", *server.options, status=status).err
    assert bool(server.log) == (status == 0)


def test_the_default_is_7500_games_shared_evenly_and_newest_first(chessq, server, crawl):
    games = list(records(8000))
    sites.chesstempo(server, games, cap=700, plays=lambda number, _: [list(sites.PLAYERS)[number % 4]])
    crawl()
    assert chessq.rows("select count(*) from games group by source") == [(1875,)] * 4
    assert chessq.rows("select min(split_part(link, '/', -1)::int) from games") == [(500,)]


def test_games_between_the_players_count_once_and_a_short_list_is_made_up_for(chessq, server, crawl):
    lists = sites.chesstempo(server, GAMES, cap=30)
    del lists[CARLSEN][5:]
    crawl("--games", 333)
    assert chessq.count() == 333


def test_a_later_run_takes_new_games_and_more_old_ones(chessq, server, crawl):
    lists = sites.chesstempo(server, GAMES)
    newest, lists[CARLSEN] = lists[CARLSEN][:3], lists[CARLSEN][3:]
    crawl("--player", 1503014, "--games", 50)
    lists[CARLSEN][:0] = newest
    assert "Read 3 games: 3 new" in crawl("--player", 1503014, "--games", 50).err
    assert "Read 27 games: 27 new" in crawl("--player", 1503014, "--games", 80).err
    stored = chessq.rows("select split_part(link, '/', -1) from games")
    assert {game_id for (game_id,) in stored} == {game["game_id"] for game in lists[CARLSEN][:80]}
    assert chessq.count("games where 1503014 in (white_fide_id, black_fide_id)") == 80


@pytest.mark.parametrize("change", ["grows", "shrinks", "repeats", "reorders"])
def test_shifting_pages_lose_nothing(chessq, server, crawl, change):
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
    crawl("--player", 1503014)
    stored = {game_id for (game_id,) in chessq.rows("select split_part(link, '/', -1) from games")}
    assert stored >= {game["game_id"] for game in listed}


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
def test_a_stop_names_its_cause_keeps_its_games_and_resumes(chessq, server, crawl, reply, cause):
    sites.chesstempo(server, GAMES, cap=50)
    server.tamper = lambda _, good: good if len(server.log) < 8 else reply
    message = crawl(status=1).err.splitlines()
    assert cause in message[-2]
    assert "chessq crawl broadcasts" in message[-1]
    assert "chessq import" in message[-1]
    kept = chessq.count()
    assert 0 < kept < 400
    server.tamper = lambda _, good: good
    assert f"Read {400 - kept} games: {400 - kept} new" in crawl().err


def test_an_unknown_player(server, crawl):
    sites.chesstempo(server, GAMES)
    assert "no player with the FIDE id 7" in crawl("--player", 7, status=1).err


@pytest.mark.parametrize("mark", ['id="ct-config-data"', 'class="a ct-config-data"', "ct-config-data"])
def test_single_pages(chessq, server, crawl, mark):
    for number in [10, 11, 13]:
        game = sites.chesstempo_game(number, GAMES[number])
        game["moves_lalg"] = [f"a1{square}" for square in game.pop("moves_san")]
        page = f"<html><script>1</script><script {mark}>{json.dumps({'gameData': game})}</script>"
        server.routes[f"/game-database/game/{number}"] = Reply(page.encode())
    assert "Dropped: 1 no page" in crawl("--ids", "10-13").err
    server.log.clear()
    crawl("--ids", "11-13")
    assert not server.log
    assert "3 duplicates" in chessq.load(as_pgn(GAMES[10:14])).err
    assert "no page" in crawl("--ids", "20-22", status=1).err


def test_the_reference_games_give_the_reference_values(chessq, server, crawl, corpus):
    def plays(_, game):
        names = [game["White"], game["Black"]]
        return [
            fide_id for name in names for fide_id, player in sites.PLAYERS.items() if name.startswith(player)
        ]

    sites.chesstempo(server, list(read_records(corpus / "reference.pgn")), cap=250, plays=plays)
    server.fail_every(4, "503", "cut", "429")
    crawl()
    assert_reference_values(chessq.json("report")["pools"][0], corpus)
    chessq("import", corpus / "reference.pgn")
    assert chessq.count() == 6692
