"""Simulated games as data frames, and what SciPy and statsmodels make of them."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize

LOGIT = np.log(10) / 400


def elo(gap):
    return 1 / (1 + 10 ** (-np.asarray(gap) / 400))


def davidson(expected, c):
    """Win, draw and loss chances, with z found by a root search."""

    def chances(z):
        weights = np.exp([z, c, -z])
        return weights / weights.sum()

    return chances(optimize.brentq(lambda z: chances(z) @ [1, 0.5, 0] - expected, -30, 30))


def simulate(seed, games=3000, players=150, factor=0.8, advantage=30, offset=0):
    """`offset` is how far players' strengths persistently stand from their ratings."""
    rng = np.random.default_rng(seed)
    ratings = rng.normal(2000, 170, players).round().astype(int)
    strengths = ratings + rng.normal(0, offset, players)
    white = rng.integers(players, size=games)
    black = (white + rng.integers(1, players, size=games)) % players
    expected = elo(factor * (strengths[white] - strengths[black] + advantage))
    draw, luck = 1.2 * expected * (1 - expected), rng.random(games)
    score = np.where(luck < expected - draw / 2, 1, np.where(luck < expected + draw / 2, 0.5, 0))
    sides = {
        "white": white.astype(str),
        "black": black.astype(str),
        "white_elo": ratings[white],
        "black_elo": ratings[black],
    }
    return pd.DataFrame(
        {**sides, "white_score": score, "year": 2000 + np.arange(games) * 8 // games, "pool": "otb"}
    )


def from_results(results):
    """Games from (gap, White's score) pairs."""
    gaps, scores = zip(*results, strict=True)
    return pd.DataFrame(
        {"white_elo": 2000 + np.array(gaps), "black_elo": 2000, "white_score": scores, "pool": "otb"}
    )


def gap_of(games):
    return games.white_elo - games.black_elo


def points_of(games):
    games = games[gap_of(games) != 0]
    return games.white_score.where(gap_of(games) > 0, 1 - games.white_score).groupby(gap_of(games).abs())


def glm(games):
    return sm.GLM(
        games.white_score.to_numpy(),
        sm.add_constant(gap_of(games).to_numpy() * LOGIT),
        sm.families.Binomial(),
    )


def error_by_player(games, white, black):
    """The gap factor's standard error, given who had each side of each game."""
    fit = glm(games).fit(cov_type="HC0", tol=1e-12)
    scores = pd.DataFrame(fit.model.score_obs(fit.params))
    sums = pd.concat([scores, scores]).groupby(np.r_[white, black]).sum().to_numpy()
    bread = np.linalg.inv(fit.model.hessian(fit.params))
    by_game = fit.cov_params()[1, 1]
    return max(by_game, (bread @ sums.T @ sums @ bread)[1, 1] - by_game) ** 0.5
