"""The paper's tables against SciPy and statsmodels."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from tests.support.statistics import (
    davidson,
    elo,
    from_results,
    points_of,
    simulate,
)


def test_the_papers_interval(ask):
    (row,) = ask(from_results((gap, int(gap <= 286)) for gap in range(1, 482)), "from confidence_interval")
    assert (row["points"], row["at_or_above"]) == (481, 286)
    assert [round(row[name], 4) for name in ["share", "low", "high"]] == [0.5946, 0.5507, 0.6385]
    assert (row["wilson_low"], row["wilson_high"]) == pytest.approx(
        proportion_confint(286, 481, method="wilson")
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_papers_tables(ask, seed):
    games = simulate(seed, games=900)
    (row,) = ask(games, "from correlation join regression using (pool) join confidence_interval using (pool)")
    shares = points_of(games).mean()
    x, y = shares.index.to_numpy(), shares.to_numpy()
    ranks = stats.rankdata(y, "ordinal") - 1
    line, rank_line = stats.linregress(x, y), stats.linregress(np.arange(len(x)), ranks)
    expected = {
        "at_or_above": (y >= elo(x)).sum(),
        "covariance": np.cov(x, y, bias=True)[0, 1],
        "variance_x": x.var(),
        "variance_y": y.var(),
        "pearson": stats.pearsonr(x, y).statistic,
        "pearson_low": stats.pearsonr(x, y).confidence_interval().low,
        "pearson_high": stats.pearsonr(x, y).confidence_interval().high,
        "spearman": stats.spearmanr(x, y).statistic,
        "spearman_paper": 1 - 6 * ((ranks - np.arange(len(x))) ** 2).sum() / (len(x) * (len(x) ** 2 - 1)),
        "intercept": line.intercept,
        "slope": line.slope,
        "reaches_one_at": (1 - line.intercept) / line.slope,
        "rank_intercept": rank_line.intercept,
        "rank_slope": rank_line.slope,
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_spearmans_interval_is_near_scipys_bootstrap(ask):
    games = simulate(5, games=3000)
    (row,) = ask(games, "from correlation")
    shares = points_of(games).mean()

    def spearman(x, y, axis):
        return stats.pearsonr(stats.rankdata(x, axis=axis), stats.rankdata(y, axis=axis), axis=axis).statistic

    drawn = stats.bootstrap((shares.index, shares), spearman, paired=True, n_resamples=2000, rng=0)
    assert (row["spearman_low"], row["spearman_high"]) == pytest.approx(drawn.confidence_interval, abs=0.015)


@pytest.mark.parametrize(
    "results", [[(1, 0), (2, 1), (3, 0.5)], [(1, 0), (2, 0.5), (3, 1), (4, 0.5), (4, 1)]]
)
def test_too_few_dots_have_no_interval_or_a_wide_one(ask, results):
    (row,) = ask(from_results(results), "from correlation")
    assert (
        row["pearson_low"] is None if len(results) == 3 else row["pearson_low"] < 0 < row["pearson_high"] < 1
    )


def test_a_share_equal_to_the_curve_is_at_it(ask):
    assert ask(from_results([(400, 1)] * 10 + [(400, 0)]), "from confidence_interval")[0]["at_or_above"] == 1


@pytest.mark.parametrize("size", [1500, 60_000])
def test_share_if_elo_exact_against_a_simulation(ask, size):
    games = simulate(4, games=size)
    (row,) = ask(games, "from confidence_interval join draw_model using (pool)")
    rng = np.random.default_rng(0)
    shares = np.mean(
        [
            rng.multinomial(count, davidson(elo(gap), row["c"]), 2000) @ [1, 0.5, 0] >= count * elo(gap)
            for gap, count in points_of(games).size().items()
        ],
        axis=0,
    )
    assert row["share_if_elo_exact"] == pytest.approx(shares.mean(), abs=0.004)
    assert row["spread_if_elo_exact"] == pytest.approx(shares.std(), rel=0.06)
