"""The views in the stock duckdb shells: the one installed, and the one that CHESSQ_OLD_SHELL names."""

import os
import shutil
from decimal import Decimal

import duckdb
import pytest

from chessq.warehouse.file import definitions
from tests.support.product import SHELL, in_shell
from tests.support.reference import assert_reference_values

CALLS = [
    "predict(2100, 2000)",
    "find_players('carlsen')",
    "group_surplus('federation')",
    "glicko2_ratings('month')",
    "elo_ratings(20, 'month')",
]
CALLS += ["(select fide_change(fide_period_k(fide_k(2000, 9, 9, 9), 3), 1, 0.4), score_to_gain(0.3))"]


@pytest.fixture(params=["newest", "old"])
def shell(request):
    if request.param == "old" and not os.environ.get("CHESSQ_OLD_SHELL"):
        pytest.skip("CHESSQ_OLD_SHELL is not set")
    return SHELL if request.param == "newest" else os.environ["CHESSQ_OLD_SHELL"]


def choice(relation):
    names = "['Carlsen, M']" if relation.startswith(("player_", "chosen_")) else "null"
    return f"set variable player_names = {names};"


@pytest.fixture(scope="module")
def varied(stocked_warehouse, tmp_path_factory):
    """A warehouse with games enough for every view, and the values that this DuckDB gives for each."""
    path = shutil.copy(stocked_warehouse, tmp_path_factory.mktemp("varied") / "varied.duckdb")
    with duckdb.connect(path) as connection:
        connection.execute(
            "insert into games by name select games.* exclude (link) replace (game_key - 10_000 * range as "
            "game_key, white_elo + range as white_elo) from games, range(1, 6) where pool = 'otb'"
        )
        connection.execute("update games set black_elo = null where black like 'Player1%'")
        connection.execute("update games set white_elo = null where white like 'Player1%'")
        connection.execute(
            "insert into roster_people (name, federation, born, source, place) "
            "select distinct white, if(hash(white) % 2 = 0, 'NOR', 'ARM'), 1990, 'members.csv', white "
            "from games where pool = 'otb'"
        )
        connection.execute(
            "insert into games (game_key, pool, speed, event, round, white, black, white_team, black_team, "
            "white_score) select -1 - range, 'otb', 'classical', 'League', '1', 'Home' || range || ', X', "
            "'Away' || range || ', X', 'Home', 'Away', range / 2 from range(3)"
        )
        query = "select view_name from duckdb_views() where not internal and comment not like 'Internal%'"
        relations = [name for (name,) in connection.execute(query).fetchall()] + CALLS
        return path, {
            relation: values_of(connection, f"{choice(relation)} from {relation}") for relation in relations
        }


def values_of(connection, query):
    """Every number, and every other value, in an order that rounding does not change."""

    def flat(value):
        if isinstance(value, tuple | list | dict):
            return [
                leaf for part in (value.values() if isinstance(value, dict) else value) for leaf in flat(part)
            ]
        return [float(value) if isinstance(value, float | int | Decimal) else str(value)]

    rows = map(flat, connection.execute(query).fetchall())
    return flat(
        sorted(
            rows,
            key=lambda row: [
                f"{cell:.3g}" if isinstance(cell, float) and cell % 1 else str(cell) for cell in row
            ],
        )
    )


@pytest.mark.slow
def test_every_view_and_macro_gives_the_same_values(varied, shell):
    path, expected = varied
    relations = [name for name in expected if shell == SHELL or not name.startswith("elo_ratings")]
    copies = (
        f"{choice(relation)} copy (from {relation}) to '{number}.parquet';"
        for number, relation in enumerate(relations)
    )
    in_shell(path, "set autoload_known_extensions = false;" + "".join(copies), shell)
    with duckdb.connect() as connection:
        for number, relation in enumerate(relations):
            assert expected[relation], relation
            assert values_of(connection, f"from '{number}.parquet'") == pytest.approx(
                expected[relation], abs=1e-7
            ), relation


@pytest.mark.slow
def test_the_shell_takes_the_reports_filters(stocked, shell):
    (fit,) = in_shell(stocked.db, "set variable since = 2005; set variable pool = 'otb'; from elo_fit", shell)
    assert fit["gap_factor_se"] == pytest.approx(
        stocked.json("report", "--since", 2005)["pools"][0]["elo_fit"]["gap_factor_se"]
    )


@pytest.mark.slow
def test_the_reference_values(chessq, corpus, shell):
    chessq("import", corpus / "reference.pgn")
    (pool,) = chessq.json("report")["pools"]
    assert_reference_values(pool, corpus)
    assert pool["confidence_interval"]["share_if_elo_exact"] == pytest.approx(0.618, abs=0.001)
    views = {
        view: in_shell(chessq.db, f"from {view}", shell)[0]
        for view in ["confidence_interval", "correlation", "regression", "elo_fit"]
    }
    assert_reference_values({"games": views["elo_fit"]["games"], **views}, corpus)


def test_views_stay_true_after_a_delete(stocked):
    filtered = stocked.json("report", "--since", 2004, "--pool", "otb")["pools"][0]
    stocked.rows("delete from games where year < 2004")
    assert in_shell(stocked.db, "from correlation where pool = 'otb'")[0]["pearson"] == pytest.approx(
        filtered["correlation"]["pearson"]
    )


def test_every_file_is_loaded_and_every_relation_is_described(chessq):
    stored = chessq.rows(
        "select view_name from duckdb_views() where not internal "
        "union select function_name from duckdb_functions() where not internal"
    )
    assert {name for (name,) in stored} == set(definitions.defined())
    assert all("One row" in relation["description"] for relation in chessq.json("sql", " "))


def test_every_public_column_has_a_comment(chessq):
    assert not chessq.rows(
        "select table_name, column_name from duckdb_columns() where not internal and comment is null "
        "and table_name not in (select view_name from duckdb_views() where comment like 'Internal%')"
    )
