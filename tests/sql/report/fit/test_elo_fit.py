"""The fit and its errors against statsmodels."""

import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.sandwich_covariance import cov_cluster

from tests.support.reference import ERROR_BY_PERSON
from tests.support.statistics import (
    LOGIT,
    error_by_player,
    from_results,
    glm,
    simulate,
)


@pytest.mark.parametrize("named", [True, False])
def test_the_fit_and_its_errors(ask, named):
    games = simulate(1, offset=90)
    fit = glm(games).fit(cov_type="HC0", tol=1e-12)
    covariance = fit.cov_params()
    if named:
        scores = pd.DataFrame(fit.model.score_obs(fit.params))
        sums = pd.concat([scores, scores]).groupby(np.r_[games.white, games.black]).sum().to_numpy()
        bread = np.linalg.inv(fit.model.hessian(fit.params))
        covariance = bread @ sums.T @ sums @ bread - covariance
        assert (covariance[1, 1] > 2 * fit.cov_params()[1, 1]).all()
    (row,) = ask(games if named else games.drop(columns=["white", "black"]), "from elo_fit")
    intercept, factor = fit.params
    gradient = np.array([1, -intercept / factor]) / factor / LOGIT
    advantage_variance = max(gradient @ matrix @ gradient for matrix in (covariance, fit.cov_params()))
    assert [
        row[name]
        for name in ["gap_factor", "scale", "white_advantage", "gap_factor_se", "white_advantage_se"]
    ] == pytest.approx(
        [factor, 400 / factor, intercept / factor / LOGIT, covariance[1, 1] ** 0.5, advantage_variance**0.5]
    )


def test_games_of_one_named_side_cluster_as_statsmodels_does(ask):
    games = simulate(2, offset=150).drop(columns="black")
    expected = cov_cluster(
        glm(games).fit(tol=1e-12), games.white.astype(int).to_numpy(), use_correction=False
    )
    assert ask(games, "from elo_fit")[0]["gap_factor_se"] == pytest.approx(expected[1, 1] ** 0.5)


@pytest.mark.slow
@pytest.mark.parametrize("offset", [0, 50])
def test_intervals_cover_the_truth(ask, offset):
    runs = [simulate(seed, games=1200, offset=offset).assign(pool=str(seed)) for seed in range(300)]
    fits = pd.DataFrame(ask(pd.concat(runs), "from elo_fit"))
    for name, truth in [("gap_factor", 0.8), ("white_advantage", 30)]:
        assert 0.92 <= ((fits[f"{name}_low"] < truth) & (truth < fits[f"{name}_high"])).mean() <= 0.99


@pytest.mark.parametrize(
    ("results", "problem"),
    [
        ([(gap, 0.5) for gap in range(50)], "draw"),
        ([(100, score) for score in [0, 0.5, 1] * 9], "same rating gap"),
        ([(gap, int(gap > 0)) for gap in range(-55, 200, 10)], "separates"),
        ([(gap, 1) for gap in range(-50, 200, 10)], "White won every game"),
        ([(gap, 0) for gap in range(-50, 200, 10)], "Black won every game"),
        ([(-60, 0.5)] + [(gap, 1) for gap in range(-50, 200, 10)], "the wins from the draws"),
        ([(100, 1)] * 9 + [(-100, 0)] * 9 + [(0, 0.5)] * 9, "separates"),
        ([(100, 1), (100, 0.5), (-100, 0.5), (-100, 0)], "too few"),
    ],
)
def test_a_fit_that_cannot_converge_says_why(ask, results, problem):
    (row,) = ask(from_results(results), "from elo_fit")
    assert problem in row["problem"]
    assert {row[name] for name in ["gap_factor", "gap_factor_se", "scale", "white_advantage"]} == {None}


def test_a_grouping_needs_no_other_columns(ask):
    columns = "pool, 0 as slice, rating_diff, white_score, white_player, black_player"
    games = simulate(4, games=300)
    (row,) = ask(games, f"with bare as (select {columns} from rated_games) from fit_by('bare')")
    assert row["gap_factor"] == pytest.approx(glm(games).fit().params[1])


def test_no_scale_follows_from_a_factor_that_may_be_zero(ask):
    (row,) = ask(simulate(3, games=200, factor=0), "from elo_fit")
    assert row["gap_factor_low"] < 0 < row["gap_factor_high"]
    assert row["scale"] is row["white_advantage"] is None


def test_errors_and_the_count_of_players_go_by_person(ask):
    games = simulate(10, players=40, offset=90)
    expected = error_by_player(games, games.white, games.black)
    spelled = games.assign(white="Name" + games.white + ", Ana", black="Name" + games.black + ",A")
    assert error_by_player(games, spelled.white, spelled.black) != pytest.approx(expected, rel=0.05)
    (row,) = ask(spelled, "from elo_fit")
    assert (row["players"], row["gap_factor_se"]) == (40, pytest.approx(expected))

    ids = {f"{side}_fide_id": games[side].astype(int) + 1 for side in ("white", "black")}
    (row,) = ask(games.assign(white="Twin, T", black="Twin, T", **ids), "from elo_fit")
    assert (row["players"], row["gap_factor_se"]) == (40, pytest.approx(expected))


@pytest.mark.slow
def test_the_reference_games_error_by_name_and_by_person(chessq, corpus):
    """reference.json takes each stored name for a person. The same oracle, given our people, gives ours."""
    chessq("import", corpus / "reference.pgn")
    columns = ["white", "black", "white_player", "black_player", "white_elo", "black_elo", "white_score"]
    games = pd.DataFrame(chessq.rows(f"select {', '.join(columns)} from rated_games"), columns=columns)
    by_name = json.loads((corpus / "reference.json").read_text())["elo_fit"]["gap_factor_se"]
    assert error_by_player(games, games.white, games.black) == pytest.approx(by_name, rel=1e-6)
    assert error_by_player(games, games.white_player, games.black_player) == pytest.approx(ERROR_BY_PERSON)
