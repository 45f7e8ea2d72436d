"""Both rating systems against their definitions."""

import itertools
import math
from datetime import date

import pandas as pd
import pytest

from chessq.warehouse.file.database import rows
from chessq.warehouse.load.reading import reading
from chessq.warehouse.query.simulation import simulated
from tests.support.ratings import SCALE, club, elo_expected, new_volatility, plain_elo, plain_glicko2


def assert_elo_matches(listed, games, unit, k, name="name"):
    expected, _ = plain_elo(games, unit, k)
    assert {row[name]: row["rating"] for row in listed} == pytest.approx(expected, abs=0.01)


def assert_glicko2_matches(listed, games, unit, name="name"):
    states, _ = plain_glicko2(games, unit)
    for column, within in [("rating", 0.01), ("deviation", 0.01), ("volatility", 1e-6)]:
        expected = {player: getattr(state, column) for player, state in states.items()}
        assert {row[name]: row[column] for row in listed} == pytest.approx(expected, abs=within)


def test_glickmans_example(connection):
    (row,) = rows(
        connection,
        """
        with games as (
            select *, glicko2_weight(deviation) as g, glicko2_expected(1500 - opponent, g) as e
            from (values (1400, 30, 1), (1550, 100, 0), (1700, 300, 0)) as _ (opponent, deviation, score)
        ), totals as (
            select 1500 as rating, 200 as deviation, 0.06::double as volatility,
                sum(g * g * e * (1 - e)) as information, sum(g * (score - e)) as surplus
            from games
        ) from glicko2_update('totals')
        """,
    )
    # He rounds as he goes, and prints 1464.06, 151.52 and 0.05999.
    assert (row["new_rating"], row["new_deviation"]) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert row["new_volatility"] == pytest.approx(0.05999, abs=1e-5)


def test_the_volatility_is_glickmans_after_any_surprise(connection):
    cases = itertools.product(
        [0.02, 0.06, 0.3], [20, 60, 350], [0.01, 0.25, 3, 25, 250], [0, 1, -2, 4, 8, 30]
    )
    totals = pd.DataFrame(cases, columns=["volatility", "deviation", "information", "sigmas"])
    totals["surplus"] = totals.sigmas * totals.information**0.5
    connection.register("totals", totals.assign(rating=1500))
    for row in rows(connection, "from glicko2_update('totals')"):
        v = 1 / row["information"]
        expected = new_volatility(row["volatility"], row["deviation"] / SCALE, v, v * row["surplus"])
        assert row["new_volatility"] == pytest.approx(expected, rel=1e-6), row


@pytest.mark.parametrize(("unit", "k"), [("month", None), ("week", 32), ("day", 12.5)])
def test_elo_against_plain_python(ask, unit, k):
    games, _ = club(1, games=900, players=20, days=120, tagged=0.5)
    games[["white_elo", "black_elo"]] += 800  # so that some reach 2400, where FIDE's K falls
    assert_elo_matches(
        ask(games, f"from elo_ratings(k := {k or 'null'}, period := '{unit}')"), games, unit, k
    )


@pytest.mark.parametrize("unit", ["month", "week", "day"])
def test_glicko2_against_plain_python(ask, unit):
    games, _ = club(2, games=300, players=40, days=200, tagged=0.5)
    assert_glicko2_matches(ask(games, f"from glicko2_ratings(period := '{unit}')"), games, unit)


@pytest.mark.slow
def test_both_against_plain_python_on_half_a_year_of_twic(chessq, corpus):
    chessq("import", corpus / "twic/2012-2013.parquet")
    chessq.rows("delete from games where played_on < '2013-07-01'")
    with reading(chessq.db) as connection:
        games = connection.sql(
            "select *, white_player as white, black_player as black from games_to_rate"
        ).df()
        games["played_on"] = games.played_on.dt.date
        assert len(games) > 50_000
        for k in [20, None]:
            listed = rows(connection, f"from elo_ratings(k := {k or 'null'})")
            assert_elo_matches(listed, games, "month", k, "player")
        for unit in ["month", "week"]:
            listed = rows(connection, f"from glicko2_ratings(period := '{unit}')")
            assert_glicko2_matches(listed, games, unit, "player")


@pytest.mark.parametrize(("draws", "documented"), [(0, 0.935), (1.2, 0.96)])
def test_the_intervals_cover_the_true_strengths(ask, draws, documented):
    """The figures in docs/ratings.md. Strengths drift as a volatility of 0.06 supposes."""
    games, strengths = club(3, games=36_000, players=1000, days=730, drift=0.06 * SCALE, draws=draws)
    listed = ask(games, "from glicko2_ratings()")
    covered = sum(row["low"] < strengths[row["name"]] < row["high"] for row in listed) / len(listed)
    assert covered == pytest.approx(documented, abs=0.002)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["elo", "glicko2"])
def test_a_history_leads_to_the_list(ask, connection, system):
    games, _ = club(4, games=120, players=25, days=150)
    periods = pd.DataFrame(ask(games, f"from {system}_history()"))
    for row in rows(connection, f"from {system}_ratings()"):
        own = periods[periods.name == row["name"]]
        assert list(own.rating_before) == pytest.approx([1500, *own.rating[:-1]])
        assert (own.rating.iloc[-1], own.games.sum()) == pytest.approx((row["rating"], row["games"]))
        assert (own.score * own.games).sum() == pytest.approx(row["score"] * row["games"])
        assert own[own.starts_on == date(2020, 5, 1)].change.sum() == pytest.approx(row["change"])


@pytest.mark.parametrize("system", ["elo", "glicko2"])
def test_wild_results_leave_the_ratings_finite(ask, system):
    """Two players take turns to win 300 games in a row, which throws Glicko-2 further each month."""
    months = [month for month in range(24) for _ in range(300)]
    games = pd.DataFrame(
        {"white_score": [month % 2 for month in months], "white": "A", "black": "B", "pool": "otb"}
    )
    games["played_on"] = [date(2020 + month // 12, month % 12 + 1, 1) for month in months]
    games["year"] = [day.year for day in games.played_on]
    listed = ask(games, f"from {system}_history({'k := 700' if system == 'elo' else ''})")
    assert len(listed) == 48
    assert all(math.isfinite(value) for row in listed for value in row.values() if isinstance(value, float))


@pytest.mark.parametrize(
    ("relation", "lookups"),
    [("elo_ratings()", 2), ("glicko2_history()", 1), ("backtest_games", 4), ("own_rated_games", 1)],
)
@pytest.mark.slow
def test_a_step_looks_its_players_up_by_key(ask, relation, lookups):
    """Any other plan reads every player in every period, and can take hours."""
    (plan,) = ask(club(5, games=50)[0], f"explain (format json) from {relation}")
    assert plan["explain_value"].count("RECURSIVE_KEY_JOIN") == lookups


@pytest.mark.parametrize("relation", ["elo_ratings()", "glicko2_ratings()"])
@pytest.mark.slow
def test_listed_ratings_are_worked_out_once_for_all_periods(ask, relation):
    (plan,) = ask(club(5, games=50, tagged=0.5)[0], f"explain (format json) from {relation}")
    assert '"CTE Name": "listings"' in plan["explain_value"]


def test_the_demos_tags_move_by_elos_update():
    with simulated(seed=1) as connection:
        games = connection.sql("from games where 'Simulated 7' in (white, black) order by played_on").df()
    is_white = games.white == "Simulated 7"
    own = games.white_elo.where(is_white, games.black_elo)
    surplus = games.white_score - elo_expected(games.white_elo, games.black_elo)
    changes = 20 * surplus.where(is_white, -surplus)
    assert (len(games), set(games.speed)) == (50, {"classical"})
    assert list(own.diff()[1:]) == pytest.approx(list(changes[:-1]), abs=1.1)  # the tags are rounded


@pytest.mark.parametrize("first_id", [None, 12 * 2020], ids=["names", "ids that are numbers of periods"])
def test_the_backtests_elo_at_k_20_is_the_replay(ask, first_id):
    query = """
        with timetable as (
            select *, 0 as blind_shift, true as chooses_k, game_key as held_out_key
            from in_periods('games_to_rate', 'month')
        ), starters as (from entrants_of('timetable', false)),
        replayed as (from elo_replay('timetable', 'starters', 20, true)),
        tried as (from elo_at_every_k('timetable', 'starters'))
        select k20 as tried, expected_score(white.rating_before, black.rating_before) as replayed
        from timetable as game join tried using (game_key)
        join replayed as white on white_entrant = white.entrant and game.period_number = white.period_number
        join replayed as black on black_entrant = black.entrant and game.period_number = black.period_number
    """
    games = club(1, tagged=0.5)[0].assign(pool="otb")
    if first_id:
        games[["white_fide_id", "black_fide_id"]] = games[["white", "black"]].map(
            lambda name: first_id + int(name[1:])
        )
    found = pd.DataFrame(ask(games, query))
    assert (len(found), found.replayed.std() > 0.02) == (len(games), True)
    assert found.tried.tolist() == pytest.approx(found.replayed.tolist(), abs=1e-9)
