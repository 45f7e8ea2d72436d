"""Simulated careers, as PGN, for the tests of a player's report."""

import random
from datetime import datetime, timedelta

from tests.support.games import moves, pgn

_OPENINGS = ["A20", "B01", "B12", "B40", "C02", "C55", "C70", "D12"]
_RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}


def _expected(gap):
    return 1 / (1 + 10 ** (-gap / 400))


def _score(rng, gap, draws):
    expected, luck = _expected(gap), rng.random()
    half_draw = draws * 2 * expected * (1 - expected)
    return 1 if luck < expected - half_draw else 0.5 if luck < expected + half_draw else 0


def _game(number, is_white, names, ratings, score, **tags):
    order = slice(None, None, 1 if is_white else -1)
    sides = dict(zip(["White", "Black", "WhiteElo", "BlackElo"], names[order] + ratings[order], strict=True))
    return pgn(moves(f"{names} {number}"), Result=_RESULTS[score if is_white else 1 - score], **sides, **tags)


def fide_career(games=900):
    """Hero gains 275 rating points in six years, and plays 60 above their rating, or 90 below at blitz."""
    rng, played = random.Random(1), []
    for number in range(games):
        day = datetime(2015, 1, 1) + timedelta(days=number * 2190 // games)
        is_white, is_blitz = rng.random() < 0.5, number % 3 == 0
        rating = 2100 + 25 * (number * 12 // games)
        opponent = rating + rng.randrange(-250, 250)
        gap = rating - opponent + (-90 if is_blitz else 60) + (35 if is_white else -35)
        names = ["Hero, Simulated", f"Rival{rng.randrange(200)}, X"]
        tags = {"Event": "City Blitz" if is_blitz else "City Open", "Date": f"{day:%Y.%m.%d}"}
        score = _score(rng, gap, 0.3)
        played.append(
            _game(number, is_white, names, [rating, opponent], score, ECO=rng.choice(_OPENINGS), **tags)
        )
    return "".join(played)


def chesscom_archive():
    """The owner improves at blitz, where they play badly at night, and stands still at rapid."""
    rng, played = random.Random(2), []
    for clock, games, growth, at_night in [("180", 700, 300, -250), ("900+10", 120, 0, 0)]:
        rating = 1000
        for number in range(games):
            end = datetime(2023, 1, 1) + timedelta(
                days=number * 700 // games, hours=rng.choice([1, 13, 16, 19])
            )
            is_white, opponent = rng.random() < 0.5, rating + rng.randrange(-90, 90)
            strength = 1050 + growth * number / games + at_night * (end.hour == 1)
            score = _score(rng, strength - opponent, 0.05)
            change = round(16 * (score - _expected(rating - opponent)))
            rating += change
            tags = {
                "Event": "Live Chess",
                "Site": "Chess.com",
                "TimeControl": clock,
                "ECO": rng.choice(_OPENINGS),
            }
            tags |= {"Date": f"{end:%Y.%m.%d}", "UTCDate": f"{end:%Y.%m.%d}", "UTCTime": f"{end:%H}:10:00"}
            tags |= {"EndDate": f"{end:%Y.%m.%d}", "EndTime": f"{end:%H}:20:00"}
            tags["Link"] = f"https://www.chess.com/game/live/{len(played) + 1000}"
            names = ["owner", f"rival{len(played)}"]
            played.append(_game(number, is_white, names, [rating, opponent - change], score, **tags))
    return "".join(played)
