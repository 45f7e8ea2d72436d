"""The views in the stock duckdb shells: the one installed, and the one that CHESSQ_OLD_SHELL names."""

import os

import pytest

from chessq.warehouse import definitions
from tests.support.games import collection
from tests.support.product import SHELL, in_shell
from tests.support.reference import assert_reference_values


@pytest.fixture(params=["newest", "old"])
def shell(request):
    if request.param == "old" and not os.environ.get("CHESSQ_OLD_SHELL"):
        pytest.skip("CHESSQ_OLD_SHELL is not set")
    return SHELL if request.param == "newest" else os.environ["CHESSQ_OLD_SHELL"]


def test_every_view_and_macro_gives_the_same_rows(chessq, shell):
    chessq.load(
        collection(300) + collection(60, seed=1).replace('"Open"]', '"Live Chess"]\n[Site "Chess.com"]')
    )
    views = [name for (name,) in chessq.rows("select view_name from duckdb_views() where not internal")]
    formulas = "(select fide_change(fide_period_k(fide_k(2000, 9, 9, 9), 3), 1, 0.4), score_to_gain(0.3))"
    for relation in [*views, formulas, "predict(2100, 2000)", "find_players('player3')"]:
        query = (
            "set autoload_known_extensions = false; set variable player_names = ['Player3, X', "
            f"'Player4, X']; from {relation}"
        )
        assert len(in_shell(chessq.db, query, shell)) == len(chessq.rows(query)) > 0, relation
    (fit,) = in_shell(chessq.db, "set variable since = 2005; set variable pool = 'otb'; from elo_fit", shell)
    assert fit["gap_factor_se"] == pytest.approx(
        chessq.json("report", "--since", 2005)["pools"][0]["elo_fit"]["gap_factor_se"]
    )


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


def test_views_stay_true_after_a_delete(chessq):
    chessq.load(collection(300))
    filtered = chessq.json("report", "--since", 2004)["pools"][0]
    chessq.rows("delete from games where year < 2004")
    assert in_shell(chessq.db, "from correlation")[0]["pearson"] == pytest.approx(
        filtered["correlation"]["pearson"]
    )


def test_every_file_is_loaded_and_every_relation_is_described(chessq):
    stored = chessq.rows(
        "select view_name from duckdb_views() where not internal "
        "union select function_name from duckdb_functions() where not internal"
    )
    assert {name for (name,) in stored} == set(definitions.defined())
    assert all("One row" in relation["description"] for relation in chessq.json("sql", " "))
