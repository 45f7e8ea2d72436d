import csv
import io
import shutil
from pathlib import Path

import pytest

from chessq.warehouse.file.database import attached, rows, session
from chessq.warehouse.load.reading import reading
from chessq.warehouse.query.people import find_people
from chessq.warehouse.query.record import strengths_of
from tests.support.forecast import fide_id, league

RELEASED_KEYS = """pool games gap problem expected_score low high win draw loss elo fide_table paper_line
paper_rank_low paper_rank_high is_outside_data lowest_gap highest_gap near_games near_wins near_draws
near_score near_low near_high"""


@pytest.fixture(scope="module")
def two_pools(empty_warehouse, tmp_path_factory):
    """Twelve players over the board, of whom the first four also play in a club, with two others."""
    club = league(2, games=60, players=6).replace({"P4, X": "Local, A", "P5, X": "Local, B"})
    club = club.assign(pool="club", speed="rapid", game_key=club.game_key - 1000)
    club = club.drop(columns=["white_fide_id", "black_fide_id"])
    db = shutil.copy(empty_warehouse, tmp_path_factory.mktemp("pools") / "chessq.duckdb")
    with session() as connection, attached(connection, db, write=True):
        for games in (league(1, games=600, players=12), club):
            connection.from_df(games).query("frame", "insert into games by name from frame")
    return db


@pytest.fixture
def chessq(bare, two_pools):
    shutil.copy(two_pools, bare.db)
    return bare


def test_ratings_keep_the_released_keys_and_each_pool_has_its_speed(chessq):
    otb, club = chessq.json("predict", 2100, 2000, "--games", 1)["pools"]
    assert set(RELEASED_KEYS.split()) <= otb.keys()
    assert [(pool["pool"], pool["speed"]) for pool in (otb, club)] == [
        ("otb", "classical"),
        ("club", "rapid"),
    ]
    assert otb["games"] == chessq.count("games where speed = 'classical'")
    for outcome in ("win", "draw", "loss"):
        assert otb["match"][outcome] == pytest.approx(otb[outcome], abs=1e-5)


def test_a_match_between_names_is_explained(chessq):
    said = chessq("predict", "p1", fide_id(7), "--games", 6, "--speed", "blitz")
    for words in ["A match of 6 games: otb, blitz", "Won by P7, X", "What moved", "Head to head"]:
        assert words in said.prose
    assert "This rests on 600 games" in said.prose
    assert max(map(len, said.out.splitlines())) <= 80


def test_a_round_robin_is_played_in_the_pool_that_its_players_share(chessq):
    (pool,) = chessq.json("predict", "p0", "local a", 3000, "--games", 2)["pools"]
    assert (pool["pool"], pool["speed"]) == ("club", "rapid")
    assert pool["standings"][0]["name"] == "3000"
    assert {row["name"] for row in pool["standings"]} == {"P0, X", "Local, A", "3000"}
    assert sum(row["expected_points"] for row in pool["standings"]) == pytest.approx(6)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([2000], 2, "two or more"),
        ([2000, 9999], 2, "9999 is not a rating"),
        ([2000, 2100.5], 2, "2100.5 is not a rating"),
        (["p1=high", 2000], 2, "high is not a rating"),
        ([1, 2, 3, "--system", "swiss"], 2, "--rounds N"),
        ([1, 2, 3, 4, "--system", "knockout", "--rounds", 3], 2, "has 2 rounds, not 3"),
        ([1, 2, "--tiebreak"], 2, "--games N"),
        ([1, 2, 3, "--games", 400], 2, "1,200 games"),
        (["nobody'; --", 2000], 1, "No stored player matches"),
        (["p1", fide_id(1)], 1, "P1, X is named twice"),
        (["local a", "p8"], 1, "Local, A: club\n  P8, X: otb"),
    ],
)
@pytest.mark.slow
def test_what_cannot_be_predicted_is_refused(chessq, arguments, status, message):
    assert message in chessq("predict", *arguments, status=status).err


def test_a_given_rating_is_used_and_a_level_match_is_played_off(chessq):
    (pool,) = chessq.json("predict", "p1=2830", "New, Kid = 2800", "--games", 2, "--tiebreak")["pools"]
    assert [pool[name] for name in ("white", "white_elo", "black", "black_elo")] == [
        "P1, X",
        2830,
        "New, Kid",
        2800,
    ]
    match = pool["match"]
    assert (
        match["win"] + 0.3 * match["draw"] < match["win_with_tiebreak"] < match["win"] + 0.7 * match["draw"]
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "system"),
    [
        ("field.txt", "\ufeffP1, X\r\n\r\nP2, X=2900\r\nP3, X\r\nNew, Kid=1000\r\nP5, X\r\n", ["knockout"]),
        (
            "field.csv",
            "Name;Rating\nP1, X;\nP2, X;2900\nP3, X;\nNew, Kid;1000\nP5, X;\n",
            ["swiss", "--rounds", 3],
        ),
    ],
)
def test_a_tournament_takes_its_entrants_from_a_file(chessq, name, text, system):
    Path(name).write_text(text, newline="")
    (pool,) = chessq.json("predict", "--entrants", name, "--figures", "figures", "--system", *system)["pools"]
    assert (pool["system"], pool["rounds"], len(list(Path("figures").iterdir()))) == (system[0], 3, 1)
    assert [(row["name"], row["rating"]) for row in pool["standings"][::4]] == [
        ("P2, X", 2900),
        ("New, Kid", 1000),
    ]
    assert sum(row["first"] for row in pool["standings"]) == pytest.approx(1)
    assert "would overwrite" in chessq("predict", "--entrants", name, "-o", name, "-f", "json", status=1).err


def test_the_event_filter_says_what_it_is(chessq):
    chessq.rows("update games set event = 'Open'")
    assert "use `chessq event`" in chessq("predict", 2100, 2000, "--event", "open").prose


def test_a_pool_that_is_not_stored_is_named_as_the_cause(chessq):
    assert "The pools stored are: club, otb" in chessq("predict", "p1", "p3", "--pool", "x", status=1).prose


def test_players_are_listed_in_order(chessq):
    otb, club = chessq.json("players", "--sort", "overrated")["pools"]
    edges = [row["strength"] - row["rating"] for row in otb["players"]]
    assert (len(edges), len(club["players"])) == (12, 6)
    assert edges == sorted(edges)
    listed = chessq("players", "--sort", "strength", "--top", 3, "--pool", "otb", "--format", "csv").out
    strongest = sorted(otb["players"], key=lambda row: -row["strength"])[:3]
    assert [row["name"] for row in csv.DictReader(io.StringIO(listed))] == [row["name"] for row in strongest]
    assert "passes these filters" in chessq("players", "--since", 2500, status=1).prose


def test_the_list_of_players_passes_over_a_pool_that_names_nobody(chessq):
    chessq.rows("update games set white = null, black = null where pool = 'otb'")
    chessq.rows("update games set white_fide_id = null, black_fide_id = null")
    assert "The most underrated players: club" in chessq("players").prose


@pytest.mark.slow
def test_a_players_report_forecasts_only_their_pools_and_from_everyones_games(chessq):
    with reading(chessq.db) as connection:
        everyone = rows(connection, "select * exclude (name) from player_strengths where name = 'Local, A'")
        (chosen,) = strengths_of(connection, [find_people(connection, ["Local, A"])[0]])
        assert [{name: chosen[name] for name in row} for row in everyone] == everyone != []
        assert rows(connection, "select pool, count(*) as games from forecast_games() group by pool") == [
            {"pool": "club", "games": 60}
        ]
