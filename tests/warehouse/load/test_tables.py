import csv
import gzip
from pathlib import Path

import duckdb
import pytest

from tests.support.games import pgn

CLEAN = (
    'White,Black,WhiteElo,BlackElo,Result\n"Älpha, A",Beta,2100,2000,1-0\n'
    'Gamma,"Delta, D",1850,1975,1/2-1/2\n'
)
ROWS = [("Gamma", "Delta, D", 1850, 1975, 0.5), ("Älpha, A", "Beta", 2100, 2000, 1)]
SEMICOLONS = CLEAN.replace(", ", "~").replace(",", ";").replace("~", ", ").replace('"', "")
SAVED = {
    "clean.csv": CLEAN.encode(),
    "excel.csv": ("sep=;\n" + SEMICOLONS).replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "mac.CSV": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "titled.csv": f"Ratings, 2019\n\n{CLEAN},,,,\n \nTotal,,3950,5975000,\n".replace("3950", "9950").encode(),
    "spaced.csv": CLEAN.replace(", ", "~").replace(",", ", ").replace("~", ", ").encode(),
    "words.csv": CLEAN.replace("WhiteElo,BlackElo,Result", "Elo White,black_rating,winner")
    .replace("1-0", '"Älpha, A"')
    .encode(),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_tables_as_people_save_them(chessq, name):
    assert "pool “otb”" in chessq.load(SAVED[name], name=name).err
    assert chessq.rows("select white, black, white_elo, black_elo, white_score from games order by 3") == ROWS


def test_parquet_keeps_its_types(chessq):
    duckdb.connect().execute(
        "copy (select 2100.0 white_rating, 2000 black_rating, 0.5 result, date '2019-05-04' "
        "date) to 'a[1].parquet'"
    ).close()
    chessq("import", "a[1].parquet")
    assert chessq.rows("select white_elo, white_score, year from rated_games") == [(2100, 0.5, 2019)]


def test_an_unknown_layout_lists_the_columns_and_can_be_named(chessq):
    message = chessq.load("R1,R2,Result\n2100,2000,1\n", name="a.csv", status=1).err
    assert "Found: R1, R2, Result. Needed: white_elo, black_elo, result" in message
    chessq("import", "a.csv", "--column", "elo=R1", status=2)
    chessq("import", "a.csv", "--column", "white_elo=r2", "--column", "BlackElo=R1")
    assert chessq.rows("select rating_diff from rated_games") == [(-100,)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A,2100,2000,0\nA,2100,2000,-1", 'result "-1"'),
        ("A,2100,2000,w\nA,2100,2000,L", 'result "l"'),
        ("A,2100,2000,Jan-00", "turned results into dates"),
        ("A,2100,2000,white\nA,2100,2000,", "no winner"),
        ("A,2100,2000,1-0\nAlpha, A,2100,2000,1-0", "more cells than the header"),
        ('A,2100,2000,1-0\n"Alpha,2100,2000,1-0\nB,2100,2000,1-0\nC,2100,2000,0-1', "quote"),
        ("", "holds no games"),
        ("x" * (3 << 20), "limit of 2 MiB"),
    ],
    ids=range(8),
)
def test_an_ambiguous_table_is_refused_whole(chessq, rows, cause):
    assert cause in chessq.load(f"white,white_elo,black_elo,result\n{rows}\n", name="a.csv", status=1).err
    assert chessq.count() == 0


def test_rows_that_are_not_games_are_counted(chessq):
    assert "Dropped: 1 a row that is not a game" in chessq.load(CLEAN + CLEAN, name="joined.csv").err
    assert chessq.count() == 4


def test_the_pool_can_be_named_and_corrected_but_links_decide(chessq):
    table = "white_elo,black_elo,result,url,time_control\n2100,2000,1,,\n2100,2000,1,https://lichess.org/Abcd1234,300+0\n"
    chessq.load(table, name="a.csv")
    assert "pool “uscf”" in chessq("import", "a.csv", "--pool", "USCF").err
    assert chessq.rows("select pool from games order by 1") == [("lichess blitz",), ("uscf",)]


def test_moves_in_a_table_identify_its_games(chessq):
    chessq.load(pgn())
    table = (
        "date,white,black,white_elo,black_elo,result,moves\n"
        '2019-05-04,Alpha,Beta,2100,2000,1,"e4 e5 Nf3\nNc6 Bb5 a6"\n'
    )
    assert "1 duplicate" in chessq.load(table, name="a.csv").err


@pytest.mark.parametrize("name", ["elite-games.csv", "elite-results.csv", "tidytuesday-head.csv"])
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
