import hashlib
import random
from pathlib import Path

import pytest

from chessq.crawler.batch import START
from chessq.crawler.pgn.reader import read_games
from tests.support.games import SHORT, moves, pgn

LONG = moves(1)
BROADCAST = {"GameURL": "https://lichess.org/broadcast/open/round-1/Efgh5678/Abcd1234"}
LIVE = {"Site": "Chess.com", "Event": "Live Chess", "TimeControl": "600"}
FIRST_LAST = pgn(White="Anna van Alpha", Black="Bert Beta")

SAME = {
    "long, other tags": (pgn(LONG), pgn(LONG, White="Alfa A.", Date="2019.??.??", Event="X", Round=9)),
    "short, other spelling": (pgn(), pgn(White="ÁLPHA,Anna", Black="Beta")),
    "short, surname first": (pgn(), pgn(White="Alpha Anna", Black="Beta Bert")),
    "short, surname last": (pgn(White="Van Alpha, A"), FIRST_LAST),
    "Lichess id": (
        pgn(Site="https://lichess.org/Abcd1234"),
        pgn("1. d4", Link="lichess.org/Abcd1234/black", UTCDate="2019.05.04"),
    ),
    "unfinished": (pgn("1. e4", Result="*", **BROADCAST), pgn(LONG, **BROADCAST)),
    "unfinished twice": (pgn("1. e4", Result="*", **BROADCAST), pgn(SHORT, Result="*", **BROADCAST)),
    "Chess.com, a day apart": (
        pgn(**LIVE, EndTime="22:10:05 PST"),
        pgn(**LIVE, Date="2019.05.05", EndDate="2019.05.05", EndTime="06:10:05"),
    ),
    "Chess.com, renamed": (
        pgn(**LIVE, EndTime="9:00:00 PST"),
        pgn(**LIVE, EndTime="9:00:00 PST", White="new"),
    ),
    "Chess.com, without moves": (
        pgn("", Link="https://www.chess.com/live/game/5"),
        pgn(Link="https://www.chess.com/game/live/5"),
    ),
}
DIFFERENT = {
    "year": (pgn(LONG), pgn(LONG, Date="2018.05.04")),
    "result": (pgn(LONG), pgn(LONG, Result="0-1")),
    "49 plies, players": (pgn(moves(1, 49)), pgn(moves(1, 49), White="Gamma")),
    "short, date": (pgn(), pgn(Date="2019.05.05")),
    "short, shared first names": (FIRST_LAST, pgn(White="Anna Gamma", Black="Bert Delta")),
    "Lichess ids": (pgn(Site="https://lichess.org/Abcd1234"), pgn(Site="https://lichess.org/abcd1234")),
    "Chess.com, played twice": (pgn(**LIVE, EndTime="9:00:00 PST"), pgn(**LIVE, EndTime="9:01:00 PST")),
    "a link to the event": (
        pgn("1. e4", Result="*", Link="https://example.com/open"),
        pgn(LONG, Link="https://example.com/open"),
    ),
}


@pytest.mark.parametrize("name", SAME | DIFFERENT)
@pytest.mark.parametrize("arrival", ["in order", "reversed", "in one file"])
def test_pairs(chessq, name, arrival):
    pair = (SAME | DIFFERENT)[name]
    for number, text in enumerate(
        {"in order": pair, "reversed": pair[::-1], "in one file": ["".join(pair)]}[arrival]
    ):
        chessq.load(text, name=f"{number}.pgn")
    assert chessq.count() == (1 if name in SAME else 2)
    assert " 0 new" in chessq.load("".join(pair), name="again.pgn").err
    if name == "unfinished":
        assert chessq.rows("select white_score, plies from games") == [(1, 60)]
        assert " 0 new" in chessq.load(pgn(LONG), name="without-link.pgn").err


@pytest.mark.parametrize("step", [1, -1])
def test_copies_fill_each_others_gaps(chessq, step):
    copies = [
        pgn(LONG, WhiteElo=None, BlackElo=None, WhiteFideId=7),
        pgn(LONG, BlackElo="?"),
        pgn(LONG, WhiteElo=None),
    ]
    for number, text in enumerate(copies[::step]):
        chessq.load(text, name=f"{number}.pgn")
    assert chessq.rows("select white_elo, black_elo, white_fide_id from games") == [(2100, 2000, 7)]


def test_an_edited_file_corrects_its_own_games(chessq):
    chessq.load(pgn(LONG))
    chessq.load(pgn(LONG, WhiteElo=2200), name="other.pgn")
    assert chessq.rows("select white_elo from games") == [(2100,)]
    chessq.load(pgn(LONG, WhiteElo=2150))
    assert chessq.rows("select white_elo from games") == [(2150,)]


def test_identical_rows_count_each_even_across_batches(chessq, monkeypatch):
    monkeypatch.setattr("chessq.warehouse.load.writer.BATCH_GAMES", 3)
    monkeypatch.setattr("chessq.warehouse.load.tables._ROWS_PER_BATCH", 3)
    table = "white_elo,black_elo,result\n" + "2000,1900,1\n" * 10
    chessq.load(table, "--limit", 4, name="a.csv")
    assert "6 new" in chessq("import", "a.csv").err
    assert " 0 new" in chessq.load(table, name="copy.csv").err
    assert " 1 new" in chessq.load(table + "2000,1900,1\n", name="a.csv").err
    assert chessq.count("moveless_rows") == 0


def test_nameless_rows_that_two_tables_share_by_chance_both_count(chessq):
    header, shared = "white_elo,black_elo,result\n", "2000,1900,1\n"
    chessq.load(f"{header}1500,1600,0\n{shared}", name="a.csv")
    chessq.load(f"{header}1700,1600,0\n{shared}", name="b.csv")
    assert " 0 new" in chessq.load(f"{header}{shared}1500,1600,0\n", name="a.csv").err
    assert chessq.count() == 4


def test_stored_keys_never_change(chessq):
    chessq.load(pgn(LONG) + pgn())
    long, short = read_games("", [pgn(LONG), pgn()], START).games["fingerprint"].to_pylist()
    digests = [
        hashlib.md5(text.encode()).digest()
        for text in [f"2019|2|{long}", f"2019|2|{short}|2019-05-04|alpha|beta"]
    ]
    expected = [(-1 - (int.from_bytes(digest[8:], "little") >> 1),) for digest in digests]
    assert chessq.rows("select game_key from games order by plies desc") == expected


@pytest.mark.parametrize("seed", range(2))
def test_careers_in_any_order_and_twice(chessq, corpus, seed):
    files = sorted((corpus / "careers").iterdir())
    random.Random(seed).shuffle(files)
    for file in files:
        chessq("import", file)
    Path("again.pgn").write_bytes(b"\n".join(file.read_bytes() for file in files))
    assert "13,480 games: 0 new" in chessq("import", "again.pgn").err
    assert chessq.count() == 13_018


def test_lichess_dumps(chessq, corpus):
    chessq("import", corpus / "lichess")
    lines = [line for file in (corpus / "lichess").iterdir() for line in file.read_text().splitlines()]
    assert {link for (link,) in chessq.rows("select link from games")} == {
        line[7:-2] for line in lines if line.startswith("[Site ")
    }
