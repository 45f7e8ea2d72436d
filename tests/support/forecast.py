"""Simulated games between players whose ratings are wrong, for tests of the forecast."""

from datetime import date, timedelta

import numpy as np
import pandas as pd

from tests.support.statistics import elo

FIRST_DAY = date(2015, 1, 1)


def league(seed, games=3000, players=60, days=900, error=100):
    """Player n is "P<n>, X", with a FIDE id if n is odd. `attrs["errors"]` is strength less rating."""
    rng = np.random.default_rng(seed)
    ratings, errors = rng.normal(2100, 200, players).round(), rng.normal(0, error, players)
    white = rng.integers(players, size=games)
    black = (white + rng.integers(1, players, size=games)) % players
    expected = elo((ratings + errors)[white] - (ratings + errors)[black] + 30)
    level = (ratings[white] + ratings[black]) / 2
    draw, luck = np.clip(1 + (level - 2100) / 400, 0.2, 1.9) * expected * (1 - expected), rng.random(games)
    played_on = [FIRST_DAY + timedelta(int(day)) for day in np.sort(rng.integers(days, size=games))]
    frame = pd.DataFrame(
        {
            "game_key": -1 - np.arange(games),
            "pool": "otb",
            "speed": rng.choice(["classical", "classical", "blitz"], games),
            "played_on": played_on,
            "year": pd.array([day.year for day in played_on], "Int32"),
            "white_score": np.where(
                luck < expected - draw / 2, 1, np.where(luck < expected + draw / 2, 0.5, 0)
            ),
        }
    )
    for side, numbers in {"white": white, "black": black}.items():
        frame[side] = [f"P{number}, X" for number in numbers]
        frame[f"{side}_elo"] = (ratings[numbers] + rng.integers(-15, 16, games)).astype(int)
        frame[f"{side}_fide_id"] = pd.array([fide_id(number) for number in numbers], "Int32")
    frame.attrs["errors"] = {f"P{number}, X": errors[number] for number in range(players)}
    return frame


def fide_id(number):
    return 100_000 * (1 + number % 3) + 400 * number if number % 2 else None


def with_gaps(games):
    """The games with some known only by their year, some undated, and some without a name."""
    games = games.copy()
    games.loc[games.index % 11 == 0, "played_on"] = None
    games.loc[games.index % 97 == 0, ["played_on", "year"]] = None
    games.loc[games.index % 41 == 0, ["white", "white_fide_id"]] = None
    return games
