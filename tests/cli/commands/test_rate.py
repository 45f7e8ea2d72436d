"""`chessq rate` and `chessq backtest`, as a user runs them."""

import csv
import io
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.product import in_shell
from tests.support.ratings import club, on, table

CLUB = "White,Black,Result\nAnn,Bob,1-0\nBob,=Cy,1/2-1/2\nAnn,=Cy,1-0\nDi,Ed,0-1\nDi,,1-0\n"


def store(chessq, *frames):
    for number, frame in enumerate(frames):
        frame.assign(game_key=frame.game_key - 100_000 * number).to_parquet("frame.parquet")
        chessq.rows("insert into games by name from 'frame.parquet'")


def test_a_table_of_names_and_results_is_rated_and_not_stored(bare):
    Path("club.csv").write_text(CLUB)
    result = bare("rate", "club.csv")
    assert "undated, so they are all one period" in result.prose
    assert "‡ marks players who have only played among themselves" in result.prose
    assert re.findall(r"(\w+) ‡ +\d", result.out) == ["Ed", "Di"]
    assert "1 Ann 1747 ? 253 2 100% +247" in result.prose
    assert "unnamed player 1" in result.prose
    assert not bare.db.exists()


@pytest.mark.slow
def test_json_and_csv_hold_everyone_and_the_table_the_settled_top(chessq):
    store(
        chessq,
        club(1, games=400, players=40, tagged=1)[0],
        club(2, games=20, players=5)[0].assign(pool="lichess rapid"),
    )
    chessq.rows("update games set white = '=Lucky', white_elo = 2800 where game_key = -400")
    blitz, rapid = chessq.json("rate", "--top", 3)["pools"]
    assert (len(blitz["ratings"]), len(rapid["ratings"])) == (41, 5)
    assert {"name", "rating", "deviation", "games"} <= blitz["ratings"][0].keys()
    assert max(blitz["ratings"], key=lambda row: row["rating"])["name"] == "=Lucky"
    prose = chessq("rate", "--top", 3).prose
    assert "Lucky" not in prose
    assert "whose ratings are not provisional" in prose
    assert "`--pool` picks another pool: lichess rapid" in prose
    listed = list(csv.DictReader(io.StringIO(chessq("rate", "--k", 200, "-f", "csv").out)))
    (lucky,) = (row for row in listed if row["name"] == "'=Lucky")
    assert (len(listed), lucky["is_provisional"], lucky["deviation"]) == (46, "true", "")


def season_with_a_visitor(chessq):
    games = club(1, games=240, players=12, days=300, tagged=1)[0].assign(pool="otb", speed="rapid")
    games.loc[:6, ["white", "white_elo", "white_score"]] = ["Visitor", 2500, 1]
    games.loc[7:9, "speed"] = "online"
    store(chessq, games)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["glicko2", "elo"])
def test_every_format_has_the_same_ranks_and_a_visitor_stands_apart(chessq, system):
    season_with_a_visitor(chessq)
    (pool,) = chessq.json("rate", "--system", system)["pools"]
    ranks = [(str(row["rank"]), row["name"]) for row in pool["ratings"]]
    assert ranks[-1] == ("13", "Visitor")
    written = csv.DictReader(io.StringIO(chessq("rate", "--system", system, "-f", "csv").out))
    assert [(row["rank"], row["name"]) for row in written] == ranks
    for kind in ["table", "markdown", "html"]:
        text = " ".join(
            re.sub(r"<[^>]*>|\|", " ", chessq("rate", "--system", system, "-f", kind).out).split()
        )
        main, rest = text.rsplit("Most gained this season", 1)
        assert re.findall(r"(\d+) (p\d+|Visitor) \d", main) == ranks[:-1]
        assert pool["gains"][0]["name"] in rest
        assert "Visitor" in rest.split("Provisional ratings")[1]
        assert re.search(r"Over-the-board ratings as of \d+ October 2020, from rapid games", main)


@pytest.mark.slow
def test_min_games_members_and_speed_narrow_the_list(chessq):
    season_with_a_visitor(chessq)
    everyone = {row["name"]: row["rating"] for row in chessq.json("rate")["pools"][0]["ratings"]}
    assert "Not listed: 1 player with fewer than 8 games." in chessq("rate", "--min-games", 8).prose
    assert "No one is on this list." in chessq("rate", "--min-games", 999).prose
    assert "--members needs a roster" in chessq("rate", "--members", status=1).err
    Path("members.csv").write_text("Name\np1\np2\nAbsent\n")
    (pool,) = chessq.json("rate", "--members", "--roster", "members.csv")["pools"]
    assert [row["rank"] for row in pool["ratings"]] == [1, 2]
    members = {row["name"]: row["rating"] for row in pool["ratings"]}
    assert members == pytest.approx({name: everyone[name] for name in ["p1", "p2"]})
    assert "`--speed online` rates the online games." in chessq("rate").prose
    assert re.search(
        "Rating list Ratings as of .*, from online games", chessq("rate", "--speed", "online").prose
    )
    assert "only results count" in chessq("rate", "--results-only").prose


@pytest.mark.parametrize("command", ["rate", "backtest", "players"])
@pytest.mark.slow
def test_a_document_shows_the_largest_pool_as_if_it_were_alone(chessq, command):
    small = club(2, games=100, players=8, tagged=1)[0].assign(pool="lichess rapid")
    store(chessq, small, club(1, games=300, players=8, tagged=1)[0])
    both, alone = chessq(command).prose, chessq(command, "--pool", "lichess blitz").prose
    assert "lichess rapid" in both
    assert re.findall(r"\d[\d.,]*", both) == re.findall(r"\d[\d.,]*", alone) != []


@pytest.mark.slow
def test_a_players_history_rests_on_everyones_games(chessq):
    games, _ = club(3, games=300, players=8, days=100)
    store(chessq, games)
    (pool,) = chessq.json("rate", "--player", "p3", "--period", "week")["pools"]
    assert pool["games"] == 300
    assert (
        sum(row["games"] for row in pool["history"]) == ((games.white == "p3") | (games.black == "p3")).sum()
    )
    assert pool["history"][-1]["rating"] == pytest.approx(pool["player"]["rating"])
    result = chessq("rate", "--player", "p3", "--system", "elo", "--k", 60)
    assert "┤" in result.out
    assert "more games in one period than this K can take" in result.prose


@pytest.mark.slow
def test_a_players_history_is_of_their_own_pools_alone(chessq):
    small = club(2, games=20, players=4)[0].assign(pool="lichess rapid").replace({"p1": "guest"})
    store(chessq, club(1, games=60, players=4)[0], small)
    assert [pool["pool"] for pool in chessq.json("rate", "--player", "guest")["pools"]] == ["lichess rapid"]
    chessq.rows("update games set white_score = null where pool = 'lichess rapid'")
    assert "guest has no finished game" in chessq("rate", "--player", "guest", status=1).prose


@pytest.mark.parametrize("options", [["--k", "0"], ["--k", "nan"], ["--k", "20", "--system", "glicko2"]])
def test_a_k_that_cannot_be_used_is_refused(bare, options):
    assert "--k" in bare("rate", *options, status=2).err


def test_with_no_games_both_say_what_they_need(chessq):
    store(chessq, club(4, games=5)[0])
    assert "The pools stored are: lichess blitz" in chessq("rate", "--since", 2500, status=1).prose
    assert "at least two dates" in chessq("backtest", "--since", 2500, status=1).prose


@pytest.mark.slow
def test_the_backtest_says_why_tags_win(chessq):
    games, _ = club(5, games=800, players=100, tagged=1, drift=100)
    store(chessq, games)
    result = chessq("backtest")
    assert "holds only part of each player's games" in result.prose
    assert "The best K, chosen on the earlier games alone, is" in result.prose
    assert "Calibration of the forecast" in result.out
    assert "from the results and any listed ratings" in result.prose
    assert "from the results alone" in chessq("backtest", "--results-only").prose
    assert max(map(len, result.out.splitlines())) <= 80


def test_the_backtest_names_no_k_that_it_could_not_try(chessq):
    store(chessq, club(6, games=100, days=20)[0])
    prose = chessq("backtest").prose
    assert "No K can be chosen" in prose
    assert "only replayed ones take part" in prose


@pytest.mark.slow
def test_the_old_shell_runs_all_but_the_elo_macros_and_can_write(chessq):
    if not os.environ.get("CHESSQ_OLD_SHELL"):
        pytest.skip("CHESSQ_OLD_SHELL is not set")
    store(chessq, club(7, games=200, tagged=0.7)[0])
    for query in [
        "select deviation from glicko2_ratings()",
        "select volatility from glicko2_history(period := 'day')",
        "select rating from own_ratings order by player",
        "select expected_score from own_rated_games order by game_key",
        "select gain_low from backtest",
        "select predicted from backtest_calibration()",
        "select median_games from backtest_summary()",
    ]:
        found = [float(*row.values()) for row in in_shell(chessq.db, query, os.environ["CHESSQ_OLD_SHELL"])]
        assert found == pytest.approx([value for (value,) in chessq.rows(query)]), query
    script = (
        "show tables;\n.schema\nfrom elo_ratings();\ndelete from games where game_key = -1;\ncheckpoint;\n"
    )
    shell = [os.environ["CHESSQ_OLD_SHELL"], chessq.db]
    done = subprocess.run(shell, input=script, capture_output=True, text=True)
    assert (done.stderr.count("Error"), "USING KEY" in done.stderr) == (1, True)
    assert "CREATE VIEW backtest " in done.stdout
    assert sum(row["games"] for row in chessq.json("rate", "--k", 20)["pools"][0]["ratings"]) == 2 * 199


@pytest.mark.parametrize("command", ["rate", "backtest"])
def test_csv_with_no_usable_games_says_why(chessq, command):
    store(chessq, club(4, games=5)[0].assign(white_score=None))
    result = chessq(command, "-f", "csv", status=1)
    assert (result.out, "needs" in result.err, "Left out: 5 unfinished." in result.err) == ("", True, True)


@pytest.mark.slow
def test_a_page_is_ready_to_pin_up(chessq):
    season = [on(2024, 1 + n // 4, 1 + n) | {"black": f"Member {'abcdef'[n % 6]}"} for n in range(24)]
    store(chessq, table(on(2021, 5, 1) | {"white": "Gone"}, *season, on(2024, 6, 1) | {"black": None}))
    page = chessq("rate", "--title", "Hill <b> Club", "--start", 1000, "-f", "markdown").out
    assert page.startswith("# Hill \\<b\\> Club\n\nOver-the-board ratings as of 24 June 2024.\n")
    assert re.search(r"\| +1 \| Ann +\| +1\d\d\d \| +1\d\d \| +24 \| +100% \|", page)  # with no ?
    assert "Not listed: 2 players with no game for a year." in page
    assert "Everyone starts on 1000." in page
    assert "Games left out: 1 (unnamed player)." in page
    assert ("Gone" in page, "`" in page) == (False, False)
    assert "Gone †" in chessq("rate", "--inactive").out
    assert chessq("rate", "-f", "csv").out.splitlines()[0] == (
        "pool,rank,player,name,rating,deviation,volatility,games,score,idle_periods,change,last_played,"
        "low,high,is_provisional,settled_rank,group_number"
    )


@pytest.mark.slow
def test_a_roster_gives_the_starts_and_start_is_then_not_used(bare):
    Path("club.csv").write_text("White,Black,Result\nAnn Lee,Bob Roy,1/2-1/2\n")
    Path("roster.csv").write_text("Name,Rating\nAnn Lee,640\n")
    result = bare("rate", "club.csv", "--roster", "roster.csv", "--start", 1200)
    assert "1 Ann Lee 640" in result.prose
    assert "1 Bob Roy 640" in result.prose
    assert "`--start` was not used" in result.prose


@pytest.mark.slow
def test_the_manuals_table_for_kaggles_contest(bare, corpus):
    (pool,) = bare.json("backtest", corpus / "clubs/kaggle-2010.csv.gz")["pools"]
    found = {row["formula"]: row for row in pool["backtest"]}
    assert (pool["later_period"], pool["best_k"], found["coin"]["games"]) == (94, 30, 15_301)
    manual = (Path(__file__).parents[3] / "docs/ratings.md").read_text(encoding="utf-8")
    for formula in ["elo_k40", "elo_k30", "elo_k20", "glicko2", "coin"]:
        assert f"| {found[formula]['deviance']:.4f} | {found[formula]['log_loss']:.4f} |" in manual
