"""`chessq check` and `chessq roster`, and the walk-through of docs/people.md."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.games import moves, pgn
from tests.support.product import in_shell

DOCS = Path(__file__).parents[3] / "docs"
ROSTER = "Name,Also,Federation,Born\nMaren Orvik,Maren Ovrik,NOR,2011\n"


@pytest.fixture
def season():
    return shutil.copy(DOCS / "season.csv", "season.csv")


def words(text):
    return " ".join(text.split())


@pytest.mark.slow
def test_the_walk_through(chessq, season):
    page = (DOCS / "people.md").read_text(encoding="utf-8")
    (roster,) = re.findall(r"(?s)```csv\n(.*?)```", page)
    steps = re.findall(r"(?m)^\$ chessq (.*)\n((?:[^$`].*\n)*)", page)
    people = []
    for command, shown in steps:
        result = chessq(*shlex.split(command))
        for part in shown.split("..."):
            assert words(part) in words(result.err + result.out), command
        people.append(chessq.count("players"))
    assert Path("members.csv").read_text().startswith(roster)
    assert (people[0], people[-1]) == (9, 6)
    assert chessq.count("findings") == 0
    assert "chessq check" not in chessq("rate").err


@pytest.mark.slow
def test_a_roster_is_replaced_refused_and_removed(chessq, season):
    chessq("import", season)
    described = "select name, games, federation, born from players where born > 0"
    Path("members.csv").write_text(ROSTER + "Absent Member\n")
    assert "No game has: Absent Member." in chessq("roster", "members.csv").err
    assert in_shell(chessq.db, described) == [
        {"name": "Maren Orvik", "games": 15, "federation": "NOR", "born": 2011}
    ]
    Path("members.csv").write_text(ROSTER.replace("2011", "2012"))
    chessq("roster", "members.csv")
    Path("members.csv").write_text(ROSTER + "Piet Teslow,MAREN OVRIK\n")
    refusal = chessq("roster", "members.csv", status=1).err
    assert re.search(r"Maren Orvik, in row 2 of \S*members.csv\n  Piet Teslow, in row 3", refusal)
    assert "chessq remove" in chessq("roster", shutil.copy("members.csv", "other.csv"), status=1).err
    assert chessq.rows(described) == [("Maren Orvik", 15, "NOR", 2012)]
    assert "would overwrite" in chessq("check", "-o", "members.csv", status=1).err
    chessq("remove", "members.csv")
    assert (chessq.count("players"), chessq.count("rosters"), chessq.count()) == (9, 0, 45)


@pytest.mark.slow
def test_a_roster_for_one_run_is_not_stored(chessq, season):
    Path("members.csv").write_text(ROSTER)
    assert "3 things may be wrong. See: chessq check season.csv" in chessq("rate", season).err
    assert "Ovrik" not in chessq("rate", season, "--roster", "members.csv").out
    assert "would overwrite" in chessq("check", "--roster", "members.csv", "-o", "members.csv", status=1).err
    chessq("import", season)
    assert len(chessq.json("check", "--roster", "members.csv")["findings"]) == 2
    assert (chessq.count("findings"), chessq.count("rosters")) == (3, 0)


@pytest.mark.slow
def test_a_dispute_names_both_sources_in_every_format(chessq, monkeypatch):
    assert "may be wrong" not in chessq.load(pgn(moves(1), White="=Alpha, A"), name="a.pgn").err
    monkeypatch.setattr("chessq.warehouse.query.check.MAX_GAMES_SEARCHED_UNASKED", 0)
    second = chessq.load(pgn() + pgn(moves(1), White="=Alpha, A", Result="0-1"), name="b.pgn")
    assert second.err.endswith("At least 1 thing may be wrong. See: chessq check\n")
    problem = "The result is 1-0 in game 1 of a.pgn, and 0-1 in game 2 of b.pgn."
    for kind in ["table", "markdown", "html"]:
        assert problem in chessq("check", "-f", kind).prose
    (row,) = csv.DictReader(chessq("check", "-f", "csv").out.splitlines())
    assert (row["problem"], row["white"]) == (problem, "'=Alpha, A")
    assert chessq("check", "--pool", "uscf").prose == "Nothing looks wrong in 0 games."


@pytest.mark.slow
def test_a_draft_joins_slips_and_swapped_names_and_replaces_no_file(chessq):
    whites = ["Orvik, Maren"] * 3 + ["Maren, Orvik", "Orvik, Marem", "Orvik, Marem", "Orvik, Mareem"]
    games = [f'2024-01-0{day},"{white}",Piet Teslow,1-0' for day, white in enumerate(whites, 1)]
    chessq.load("\n".join(["Date,White,Black,Result", *games]), name="club.csv")
    Path("old.csv").write_text("Name,Born,Rating\nPiet Teslow,2012,640\nAbsent Member,,\n")
    result = chessq("check", "--roster", "old.csv", "--draft", "members.csv")
    assert "Maren, Orvik Orvik, Maren 1 game 4 of club.csv" in result.prose
    assert list(csv.reader(Path("members.csv").read_text().splitlines())) == [
        ["Name", "Also", "Born", "Rating"],
        ["Orvik, Maren", "Orvik, Marem; Maren, Orvik; Orvik, Mareem", "", ""],
        ["Absent Member", "", "", ""],
        ["Piet Teslow", "", "2012", "640"],
    ]
    assert "replaces no file" in chessq("check", "--draft", "members.csv", status=1).err
    assert ".csv" in chessq("check", "--draft", "members.xlsx", status=2).err
    chessq("roster", "members.csv")
    assert (chessq.count("players"), chessq.count("findings")) == (2, 0)


@pytest.mark.slow
def test_a_drafted_name_that_looks_like_a_formula_comes_back_as_it_was(chessq):
    chessq.load("White,Black,Result\n=Ana Kos,@Bor Lah,1-0\n", name="club.csv")
    chessq("check", "--draft", "members.csv")
    assert "'=Ana Kos" in Path("members.csv").read_text()
    chessq("roster", "members.csv")
    assert chessq.rows("select name from players order by name") == [("=Ana Kos",), ("@Bor Lah",)]
