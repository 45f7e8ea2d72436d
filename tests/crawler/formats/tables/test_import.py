"""Tables through the command line, as far as the stored games."""

import csv
import json
from collections import Counter
from pathlib import Path

import duckdb
import pytest

from tests.support.games import pgn

CLEAN = "White,Black,WhiteElo,BlackElo,Result\nAlpha,Beta,2100,2000,1-0\nGamma,Delta,1850,1975,1/2-1/2\n"


def test_a_folder_of_tables(chessq):
    Path("club").mkdir()
    Path("club/joined.csv").write_text(CLEAN + CLEAN)
    Path("club/mine.csv").write_text(
        "color,rating,opp_rating,outcome\nblack,1500,1400,Win\nblack,1508,1401,D\n"
    )
    Path("club/names.csv").write_text("White,Black,Result\nAna,Bor,Ana won on time\n")
    Path("club/ambiguous.csv").write_text("white_elo,black_elo,result\n1,2,1-0\n2100,2000,-1\n")
    duckdb.connect().execute(
        "copy (select 2100.0 white_rating, 2001 black_rating, 0.5 result, date '2019-05-04' date) "
        "to 'club/a[1].parquet'"
    ).close()
    message = chessq("import", "club", status=1).err
    assert "Dropped: 1 a row that is not a game" in message
    assert 'ambiguous.csv has the result "-1"' in message
    assert chessq.rows("select white_elo, black_elo, white_score, year, pool from games order by all") == [
        (1400, 1500, 0, None, "other"),
        (1401, 1508, 0.5, None, "other"),
        *[(1850, 1975, 0.5, None, "other")] * 2,
        *[(2100, 2000, 1, None, "other")] * 2,
        (2100, 2001, 0.5, 2019, "other"),
        (None, None, 1, None, "other"),
    ]


@pytest.mark.slow
def test_an_unknown_layout_lists_the_columns_and_can_be_named(chessq):
    message = chessq.load("R1,R2,Result\n2100,2000,1\n", name="a.csv", status=1).err
    assert "White or Black. Found: R1, R2, Result." in message
    assert "--column white_elo=HEADING" in message
    chessq("import", "a.csv", "--column", "elo=R1", status=2)
    chessq("import", "a.csv", "--column", "white_elo=r2", "--column", "BlackElo=R1")
    assert chessq.rows("select rating_diff from rated_games") == [(-100,)]


@pytest.mark.slow
def test_the_pool_can_be_named_and_corrected_but_links_decide(chessq):
    table = "white_elo,black_elo,result,url,time_control\n2100,2000,1,,\n2100,2000,1,https://lichess.org/Abcd1234,300+0\n"
    chessq.load(table, name="a.csv")
    chessq("import", "a.csv", "--pool", "USCF")
    assert chessq.rows("select pool from games order by 1") == [("lichess blitz",), ("uscf",)]


@pytest.mark.slow
def test_moves_in_a_table_identify_its_games(chessq):
    chessq.load(pgn())
    table = (
        "date,white,black,white_elo,black_elo,result,moves\n"
        '2019-05-04,Alpha,Beta,2100,2000,1,"e4 e5 Nf3\nNc6 Bb5 a6"\n'
    )
    assert "1 duplicate" in chessq.load(table, name="a.csv").err


def varied_games():
    """Made up: a Chess.com history with ratings from after each game, and games of other kinds."""
    games, rating = [], 1500
    for number in range(12):
        won = number % 3 != 0
        rating += 8 if won else -8
        games.append(
            pgn(
                **{"Event": "Live Chess", "Site": "Chess.com", "White": "ana", "Black": f"newt{number}"},
                **{"WhiteElo": rating, "BlackElo": 1400 + number, "Result": "1-0" if won else "0-1"},
                **{"TimeControl": "180", "EndDate": "2019.05.04", "EndTime": f"10:{number:02}:00"},
                Link=f"https://www.chess.com/game/live/{4814018950 + number}",
            )
        )
    lichess = {"Event": "Rated Blitz game", "UTCDate": "2019.05.04", "UTCTime": "10:11:12"}
    return [
        *games,
        pgn(**lichess, Site="https://lichess.org/Abcd1234", White="heron", Opening="Slav Defense"),
        pgn(**lichess, Site="https://lichess.org/Abcd1235", White="wren", Variant="Atomic"),
        pgn(Event="City Rapid", White="Kos, Urh", WhiteFideId=14600001, Date="2019.??.??"),
        pgn(Event="City Open", White="Brest, Ana", Result="*"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("relation", "name"), [("rated_games", "a.csv"), ("games", "a.parquet")])
def test_an_export_reads_back_as_the_same_games(chessq, relation, name):
    columns = (
        "pool, speed, white, black, white_elo, black_elo, white_score, year, played_on, started_at, "
        "ended_at, event, opening, link, white_fide_id"
    )
    queries = [f"select {columns} from {source} order by all" for source in (relation, "rated_games")]
    chessq.load("".join(varied_games()))
    expected = [chessq.rows(query) for query in queries]
    assert len(expected[1]) == 13
    chessq("sql", f"from {relation}", "--output", name)
    chessq.db = Path("back.duckdb")
    chessq("import", name, "--db", chessq.db)
    assert [chessq.rows(query) for query in queries] == expected


def test_real_replies(chessq, corpus):
    month, stream = corpus / "replies/chesscom-month.json", corpus / "replies/lichess-user-games.ndjson"
    sides = [(game["white"], game["black"]) for game in json.loads(month.read_text())["games"]]
    games = map(json.loads, stream.read_text().splitlines())
    sides += [(game["players"]["white"], game["players"]["black"]) for game in games]
    chessq("import", month, stream)
    stored = chessq.rows("select white_elo, black_elo from games")
    assert Counter(stored) == Counter((white.get("rating"), black.get("rating")) for white, black in sides)


@pytest.mark.parametrize("name", ["elite-games.csv", "elite-results.csv", "tidytuesday-head.csv"])
@pytest.mark.slow
def test_real_tables(chessq, corpus, name):
    with Path(corpus / "tables" / name).open() as file:
        rows = [
            {key.lower().replace("_", "").replace("rating", "elo"): cell for key, cell in row.items()}
            for row in csv.DictReader(file)
        ]
    scores = {"1-0": 1, "white": 1, "0-1": 0, "black": 0, "1/2-1/2": 0.5, "draw": 0.5}
    expected = [
        (int(row["whiteelo"]), int(row["blackelo"]), scores[row.get("result") or row["winner"]])
        for row in rows
    ]
    chessq("import", corpus / "tables" / name)
    assert chessq.rows(
        "select white_elo, black_elo, white_score from games where year > 2014 order by all"
    ) == sorted(expected)


@pytest.mark.slow
def test_a_pairing_and_a_bye_need_no_result_or_ratings(chessq):
    chessq.load(
        "Round,White,Black,Result\n1,Ana,Bor,1-0\n2,Bor,Ana,\n,Cene,bye,\n,see,overleaf,\n", name="a.csv"
    )
    assert chessq.rows("select white, black, left_out from selected_games order by white") == [
        ("Ana", "Bor", "unknown rating"),
        ("Bor", "Ana", "unfinished"),
        ("Cene", None, "unplayed"),
    ]
