"""A player's report, on simulated careers and on real ones."""

import re
from pathlib import Path

import pytest

from tests.support.careers import chesscom_archive, fide_career
from tests.support.games import as_pgn, moves, pgn, records

NAMESAKE = pgn(moves(1), White="Hero, Other", Black="Nobody, N")


@pytest.fixture(scope="module")
def careers(warehouse_of):
    return warehouse_of(fide_career() + NAMESAKE + chesscom_archive(), "simulated.pgn")


@pytest.mark.slow
def test_a_fide_players_report(bare, careers, snapshot):
    report = bare("report", "--db", careers, "--player", "hero")
    assert re.search(
        r"Hero, Simulated scored above their rating in classical games \(\+0.0\d\d "
        r"a game\), and below their rating in blitz games \(-0.\d+ a game\)",
        report.prose,
    )
    assert "“hero” was taken to mean Hero, Simulated" in report.prose
    assert "Hero, Other (1 game" in report.prose
    assert "Correlation" not in report.out
    assert max(map(len, report.out.splitlines())) <= 80
    assert report.out == snapshot


@pytest.mark.slow
def test_a_chesscom_owners_report(bare, careers, snapshot):
    report = bare("report", "--db", careers, "--player", "owner", "--full")
    assert re.findall("Rating over time: (.*) ratings", report.out) == ["Chess.com blitz", "Chess.com rapid"]
    assert re.match(r"Player: owner At 00:00-02:59 UTC they play about \d+0 points below", report.prose)
    assert re.findall("got stronger|no trend", report.prose) == ["got stronger", "no trend"]
    assert max(map(len, report.out.splitlines())) <= 80
    assert report.out == snapshot


@pytest.mark.slow
def test_markdown_links_to_its_figures(bare, careers, snapshot):
    Path("out").mkdir()
    figures = ["--figures", "out/my figures"]
    bare(
        "report", "--db", careers, "--player", "hero", "--paper", "--by", "speed", "-o", "out/r.md", *figures
    )
    text = Path("out/r.md").read_text(encoding="utf-8")
    links = re.findall(r"!\[.*\]\(my%20figures/(.*)\)", text)
    assert sorted(links) == sorted(path.name for path in Path("out/my figures").iterdir())
    assert text == snapshot


@pytest.mark.slow
def test_every_player_counts_and_json_keeps_the_papers_tables(bare, careers):
    names = ["--player", "owner", "--player", "hero", "--player", "Simulated Hero", "--player", "rival7, x"]
    pools = {pool["pool"]: pool for pool in bare.json("report", "--db", careers, *names)["pools"]}
    assert list(pools) == ["otb", "chesscom blitz", "chesscom rapid"]
    otb = pools["otb"]
    assert [player["name"] for player in otb["players"]] == ["Hero, Simulated", "Rival7, X"]
    assert (otb["games"], otb["player"]["games"], otb["player_record"][0]["part"]) == (900, 900, "all")
    assert {"elo_fit", "correlation", "regression", "player_trend", "player_best_wins"} <= otb.keys()
    assert [row["name"] for row in otb["player_strengths"]] == ["Hero, Simulated"]  # Rival7 met no one else
    assert pools["chesscom rapid"]["player"]["name"] == "owner"


@pytest.mark.slow
def test_a_player_whom_the_filters_leave_out_is_named(bare, careers):
    text = bare("report", "--db", careers, "--player", "owner", "--player", "hero", "--since", 2024).prose
    assert "Player: Hero, Simulated None of their rated games pass these filters." in text


@pytest.mark.slow
def test_a_player_without_a_listed_rating_gets_chessqs_own(chessq):
    unrated = [game | {"WhiteElo": None, "BlackElo": None} for game in records(400)]
    chessq.load(as_pgn(unrated))
    report = chessq("report", "--player", "player39", "--paper").prose
    ((rating,),) = chessq.rows(
        "select rating from own_ratings inner join players using (player) where name = 'Player39, X'"
    )
    assert f"chessq's own rating for them is {rating:.0f}" in report
    assert "Verdict:" not in report
    (pool,) = chessq.json("report", "--player", "player39")["pools"]
    assert pool["player"]["games"] == sum("Player39, X" in game.values() for game in unrated)
    assert "elo_fit" not in pool


@pytest.mark.slow
def test_an_opening_that_splitting_the_speeds_would_hide(bare, corpus):
    report = bare("report", corpus / "chesscom" / "api-export.pgn", "--player", "owner").prose
    assert report.startswith(
        "Player: owner In the Scandinavian Defence as White they play about 150 points above"
    )


@pytest.mark.slow
@pytest.mark.parametrize("archive", ["api-export.pgn", "site-download.pgn"])
def test_a_real_archives_owner_gets_two_screens(bare, corpus, archive):
    report = bare("report", corpus / "chesscom" / archive, "--player", "me").out
    assert report.startswith("Player: owner\n")
    assert len(report.splitlines()) <= 55


@pytest.mark.slow
def test_caruana_is_above_his_rating_in_classical_games_and_far_below_in_fast_ones(bare, corpus):
    (pool,) = bare.json("report", corpus / "careers" / "Caruana.pgn", "--player", "caruana")["pools"]
    speeds = {row["part"]: row for row in pool["player_record"] if row["breakdown"] == "speed"}
    classical = speeds.pop("classical")
    assert (classical["standing"], classical["surplus"]) == ("above", pytest.approx(0.02, abs=0.01))
    fast = sum(row["games"] * row["surplus"] for row in speeds.values())
    assert fast / sum(row["games"] for row in speeds.values()) == pytest.approx(-0.08, abs=0.015)
    assert speeds["blitz"]["standing"] == speeds["online"]["standing"] == "below"
