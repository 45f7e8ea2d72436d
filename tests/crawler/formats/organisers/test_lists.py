"""Lists with no header, numbered periods, and the byes of a club's own sheet. All games here are made up."""

from pathlib import Path

import pytest

from tests.support.tables import read, refusal

GAMES = [("Ana Brest", "Bor", "1-0"), ("Bor", "Cene", "1/2-1/2"), ("Cene", "Ana Brest", "0-1")]


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("2025-01-13,{0},{1},{2}", "1 for date, 2 for white, 3 for black, 4 for result"),
        ("{0}\t{2}\t{1}", "1 for white, 2 for result, 3 for black"),
        (
            "13 May 2025;{0};1.500;{1};1400;{2}",
            "1 for date, 2 for white, 3 for white_elo, 4 for black, 5 for",
        ),
        ("7|{0}|{1}|{2}|45670", "2 for white, 3 for black, 4 for result, 5 for date"),
        ("{0} {2} {1}", "for white"),
        ("12. {0} (1500) - {1} (1400)  {2}", "for white_elo"),
    ],
)
def test_a_list_with_no_header_is_read_and_the_user_is_told_how(line, taken):
    reading = read("Club night\n\n" + "".join(line.format(*game) + "\n" for game in GAMES), "list.txt")
    assert reading.rows("white", "black", "result") == GAMES
    assert taken in reading.said[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana,Bor,Open,1-0\n", "has no header"),
        ("2100,2000,1\n", "has no header"),
        ("Ana,1,0,Bor\n", "has no header"),
        ("Ana,Bor,1500,1-0\n", "has no header"),
        ("".join(f"Ana,p{n},1\n" for n in range(6)), "has no header"),
        ("Winner,Loser,Draw\n" + "Ana,Bor,0\nBor,Ana,1\n" * 3, "Found: Winner, Loser, Draw"),
        ("W,L,Pts\n" + "Ana,Bor,1\nBor,Ana,1\n" * 3, "Found: W, L, Pts"),
        ("p1,p2,res\nAna,Bor,1-0\n", "Found: p1, p2, res"),
        ("Ana,Bor,1-0\nBor,Ana,win\n", "does not say which colour won"),
    ],
)
def test_columns_that_do_not_speak_for_themselves_are_not_guessed(text, cause):
    assert cause in refusal(text)


def test_such_columns_can_be_named():
    reading = read("Open,Bor,Ana,1-0\n", white="column3", black="column2")
    assert reading.rows("white", "black", "result") == [("Ana", "Bor", "1-0")]


def test_of_two_names_the_first_is_white_unless_a_column_gives_the_colour():
    reading = read("Name,Rating,Result,Name,Rating\nAna,1500,0-1,Bor,1400\n")
    assert reading.rows() == [("Ana", "Bor", "1500", "1400", "0-1")]
    assert reading.said == ["a.csv: took the first Name for White, and the second for Black."]
    assert "the opponent" in refusal("Name,Colour,Result,Name\nAna,black,1,Bor\n")


@pytest.mark.parametrize(
    ("headings", "cells", "periods"),
    [
        ("Month #", "1|13|2", ["1", "13", "2"]),
        ("Month", "3|2|1", ["3", "2", "1"]),
        ("Rating period", "2.0|1|202501", ["2", "1", "202501"]),
        ("Week", "1|1|2", ["1", "1", "2"]),
        ("Month", "11|12|1", None),
        ("Month", "May|June|July", None),
        ("Period", "1st half|2nd half|1", None),
        ("Year,Month", "2024,1|2024,2|2025,3", None),
        ("Date,Period", "2024-01-02,1|2024-01-03,2|,3", None),
    ],
)
def test_only_whole_numbers_in_a_table_without_dates_are_periods(headings, cells, periods):
    reading = read(f"{headings},White,Black,Score\n" + "".join(f"{c},Ana,Bor,1\n" for c in cells.split("|")))
    assert reading.column("period") == (periods or [None] * 3)
    assert ("numbered periods" in reading.said[0]) == bool(periods)


def test_byes_and_forfeits_keep_their_points():
    rows = {
        "Ana,Bor,+/-": ("Ana", "Bor", "1", "0"),
        "Ana,Bor,0F-1F": ("Ana", "Bor", "0", "1"),
        "Ana,Bor,- - -": ("Ana", "Bor", "0", "0"),
        "Ana,Bor,forfeit": ("Ana", "Bor", None, None),
        "Ana,BYE,½": ("Ana", None, "0.5", None),
        "bye,Bor,0-1": ("Bor", None, "1", None),
        "Ana,Bor,1-0": ("Ana", "Bor", None, None),
    }
    reading = read("White,Black,Result,White awarded\n" + "".join(f"{row},50\n" for row in rows))
    assert reading.rows("white", "black", "white_awarded", "black_awarded") == list(rows.values())
    assert read("White,Black,BlackElo,Result\nAna,Bye,1400,1-0\n").rows("black", "white_awarded") == [
        ("Bye", None)
    ]


@pytest.mark.parametrize("name", ["back.csv", "back.parquet"])
@pytest.mark.slow
def test_an_export_keeps_byes_and_periods(chessq, name):
    query = (
        "select white, black, white_score, white_awarded, black_awarded, set_aside, period, round, "
        "played_on, has_setup_date, event_rounds, white_federation, black_born, pool from games order by all"
    )
    faults = Path(__file__).parents[3] / "faults/organisers"
    chessq("import", faults / "small.trf", faults / "month-number.csv")
    expected = chessq.rows(query)
    chessq("sql", "from games", "--output", name)
    chessq.db = chessq.db.with_name("back.duckdb")
    chessq("import", name, "--db", chessq.db)
    assert (chessq.rows(query), len(expected)) == (expected, 18)


def test_the_real_contest(corpus):
    reading = read((corpus / "clubs/kaggle-2010.csv.gz").read_bytes(), "a.csv.gz")
    assert (len(reading.games), set(reading.column("period"))) == (65_053, {str(n) for n in range(1, 101)})
