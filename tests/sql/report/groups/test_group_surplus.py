"""Each group's surplus, against statsmodels and on simulated games whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.support.statistics import LOGIT, elo, gap_of, glm

QUERY = "from group_surplus('federation')"


def season(seed, surplus=(0, 0, 0), levels=(2000, 2000, 2000), size=40, games=3000):
    """Each player's strength stands some way from their rating, and a lead counts 0.8 of what Elo says."""
    rng = np.random.default_rng(seed)
    group = np.repeat(range(len(surplus)), size)
    ratings = (np.array(levels)[group] + rng.normal(0, 150, len(group))).astype(int)
    strengths = ratings + np.array(surplus)[group] + rng.normal(0, 50, len(group))
    white = rng.integers(len(group), size=games)
    black = (white + rng.integers(1, len(group), size=games)) % len(group)
    expected = elo(0.8 * (strengths[white] - strengths[black] + 35))
    columns = {"white_score": rng.binomial(2, expected) / 2, "year": 2020, "pool": "otb"}
    for side, who in [("white", white), ("black", black)]:
        columns |= {
            side: who.astype(str),
            f"{side}_elo": ratings[who],
            f"{side}_federation": [chr(65 + number) * 3 for number in group[who]],
            f"{side}_born": 2008 - 30 * group[who],
        }
    return pd.DataFrame(columns)


def test_the_surplus_and_its_interval_are_those_of_statsmodels(ask):
    games = season(1, surplus=(90, 0, 0))
    intercept, factor = glm(games).fit().params
    games["lead"] = gap_of(games) + round(intercept / factor / LOGIT)
    found = {row["group_name"]: row for row in ask(games.drop(columns="lead"), QUERY)}
    assert set(found) == {"AAA", "BBB", "CCC"}
    for name, row in found.items():
        is_white = games.white_federation == name
        own = pd.DataFrame(
            {
                "white_elo": games.lead.where(is_white, -games.lead),
                "black_elo": 0,
                "white_score": games.white_score.where(is_white, 1 - games.white_score),
            }
        )[is_white != (games.black_federation == name)]
        fit = glm(own).fit(cov_type="HC0", tol=1e-12)
        surplus = fit.params[0] / fit.params[1] / LOGIT
        slope = np.array([1, -surplus * LOGIT]) / (fit.params[1] * LOGIT)
        scores = fit.model.score_obs(fit.params) @ np.linalg.inv(fit.model.hessian(fit.params)) @ slope
        people = np.r_[games.white[own.index], games.black[own.index]]
        by_game = (scores**2).sum()
        by_player = (pd.Series(np.r_[scores, scores]).groupby(people).sum() ** 2).sum() - by_game
        margin = stats.t.ppf(0.975, 39) * (max(by_game, by_player) * 40 / 39) ** 0.5
        assert (row["players"], row["games"]) == (40, len(own))
        assert row["surplus"] == pytest.approx(surplus, rel=1e-5)
        assert row["surplus_high"] - row["surplus"] == pytest.approx(margin, rel=1e-3)


def test_underrated_juniors_are_found_though_they_are_the_lowest_rated(ask):
    games = season(2, surplus=(120, 0, 0), levels=(1700, 2000, 2000), size=150, games=20_000)
    first, *others = ask(games, "from group_surplus('age')")
    assert (first["group_name"], first["stands_out"]) == ("3-12", True)
    assert first["surplus_low"] < 120 < first["surplus_high"] < first["surplus_low"] + 60
    assert {row["group_name"] for row in others} == {"26-49", "65+"}


def test_games_within_a_group_or_against_strangers_show_nothing(ask):
    games = season(3, surplus=(200, 0))
    assert ask(games[games.white_federation == games.black_federation], QUERY) == []
    assert ask(games.replace("BBB", None), QUERY) == []


def test_a_handful_of_players_is_not_judged(ask):
    assert [row["surplus"] for row in ask(season(4, size=4), QUERY)] == [None] * 3


@pytest.mark.slow
@pytest.mark.parametrize("size", [6, 30])
def test_with_no_real_surplus_one_pool_in_twenty_raises_an_alarm(ask, size):
    pools = []
    for seed in range(300):
        games = season(seed, (0,) * 5, (1700, 1900, 2000, 2100, 2200), size, games=60 * size)
        pools.append(
            games.assign(pool=f"club {seed}", white=f"{seed}x" + games.white, black=f"{seed}x" + games.black)
        )
    found = pd.DataFrame(ask(pd.concat(pools), QUERY)).dropna()
    assert len(found) > 1300
    assert found.groupby("pool").stands_out.any().mean() <= 0.07
    assert ((found.surplus_low < 0) & (found.surplus_high > 0)).mean() >= 0.93


@pytest.mark.slow
def test_the_command(chessq):
    assert "chessq roster players_list.zip" in chessq("players", "--by", "age", status=1).prose
    season(1, surplus=(150, 0, 0)).to_parquet("season.parquet")
    chessq.rows("insert into games by name from 'season.parquet'")
    assert "the most underrated is AAA (+1" in chessq("players", "--by", "federation").prose
    (pool,) = chessq.json("players", "--by", "age", "--sort", "overrated")["pools"]
    assert pool["groups"][-1]["group_name"] == "3-12"
