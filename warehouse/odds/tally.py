"""The scores of a round robin or a Swiss, in many trials side by side."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray

from .chances import Chances, Reals
from .odds import SEED, Odds, Tick, best_places, count_places, firsts_by_result, ranked, stakes_of
from .progress import Numbers, Progress, Rules

_CELLS_AT_ONCE = 100_000  # trials times players, few enough to stay in the processor's cache
_FOLLOWED = {"DE", "WIN", "WON", "BPG", "BWG", "SB", "BH", "BH-C1"}


def followed(rules: Rules) -> list[str]:
    """The tie-breaks that a simulation follows: all up to the first that it cannot."""
    is_tallied = rules.system in ("round-robin", "swiss")
    return list(takewhile(_FOLLOWED.__contains__, rules.tiebreaks)) if is_tallied else []


class _Sides(NamedTuple):
    """Sides of different players, by trial and side. A bye's opponent is the player."""

    cells: Numbers
    opponents: Numbers
    halves: Numbers
    is_white: NDArray[np.bool_]
    is_played: NDArray[np.bool_]


class Tally:
    """Each array is by trial and player, and a *cell* is a place in one that is flattened."""

    def __init__(
        self, rules: Rules, progress: Progress, chances: Chances, random: Generator, trials: int
    ) -> None:
        self.rules, self.progress, self.chances, self.random = rules, progress, chances, random
        self.errors = chances.errors(random, trials)
        self.starts = np.arange(trials)[:, None] * progress.players  # of each trial's cells
        self.points = np.tile(progress.points(rules), (trials, 1))
        self.codes = followed(rules)
        self.sides = list(self._sides_so_far()) if self.codes else []

    def play(self, white: Numbers, black: Numbers) -> Numbers:
        """One game on each board, and White's half points. Nobody sits at two of them."""
        whites, blacks = self.starts + white, self.starts + black
        halves = self.chances.play(
            self.random, white, black, self.errors.take(whites) - self.errors.take(blacks)
        )
        self.score(_Sides(whites, blacks, halves, np.array(True), np.array(True)))
        self.score(_Sides(blacks, whites, 2 - halves, np.array(False), np.array(True)))
        return halves

    def give_bye(self, cells: Numbers) -> None:
        self.score(_Sides(cells, cells, np.array(2), np.array(True), np.array(False)))

    def score(self, sides: _Sides) -> None:
        self.points.ravel()[sides.cells] += self.rules.worth.take(sides.halves)
        if self.codes:
            self.sides.append(sides)

    def ranks(self) -> tuple[Numbers, Numbers]:
        merits = [self.points]
        for code in self.codes:
            merits.append(self._encounters(*ranked(*merits)) if code == "DE" else self._tiebreak(code))
        return ranked(*merits)

    def _sides_so_far(self) -> Iterator[_Sides]:
        """Everyone's first, then everyone's second, and so on."""
        by_player: list[list[tuple[int, ...]]] = [[] for _ in range(self.progress.players)]
        for _, player, opponent, is_white, halves, is_played, *_ in self.progress.sides:
            if halves is not None:
                by_player[player].append(
                    (player, player if opponent is None else opponent, halves, is_white, is_played)
                )
        for nth in range(max(map(len, by_player))):
            players, opponents, halves, is_white, is_played = np.array(
                [theirs[nth] for theirs in by_player if len(theirs) > nth]
            ).T
            yield _Sides(self.starts + players, self.starts + opponents, halves, is_white > 0, is_played > 0)

    def _tiebreak(self, code: str) -> Reals:
        """As in the macro `tiebreaks`, but a Swiss's unplayed round counts by the player's own points."""
        total, least = np.zeros(self.points.size), np.full(self.points.size, np.inf)
        for cells, opponents, halves, is_white, is_played in self.sides:
            if code in ("SB", "BH", "BH-C1"):
                is_real = is_played | (self.rules.system != "swiss")
                value = self.points.take(np.where(is_real, opponents, cells))
                value *= (self.rules.system == "swiss") | (opponents != cells)
                least[cells] = np.minimum(least[cells], value)
                total[cells] += value * self.rules.worth.take(halves) if code == "SB" else value
            else:
                is_won, is_black = halves == 2, is_played & ~is_white
                counts = {"WIN": is_won, "WON": is_won & is_played, "BPG": is_black, "BWG": is_won & is_black}
                total[cells] += counts[code]
        if code == "BH-C1":
            total -= np.where(np.isfinite(least), least, 0)
        return total.reshape(self.points.shape)

    def _encounters(self, ahead: Numbers, tied: Numbers) -> Reals:
        """Each player's score against those level with them, where all of those have met."""
        scores, games = np.zeros((2, self.points.size))
        for cells, opponents, halves, *_ in self.sides:
            is_rival = (ahead.take(cells) == ahead.take(opponents)) & (cells != opponents)
            scores[cells] += is_rival * halves
            games[cells] += is_rival
        groups, lacks_one = (self.starts + ahead).ravel(), games < self.rules.games * (tied.ravel() - 1)
        have_met = np.bincount(groups, lacks_one, len(groups))[groups] == 0
        return (scores * have_met).reshape(self.points.shape)


def simulate(
    rules: Rules,
    progress: Progress,
    chances: Chances,
    trials: int,
    play_unpaired: Callable[[Tally], None],
    games_left: Reals,
    tick: Tick,
) -> Odds:
    """Play the games that are paired, and then the rest."""
    random, places, points, firsts = default_rng(SEED), 0, 0, 0
    at_once = max(1, _CELLS_AT_ONCE // progress.players)
    for done in range(0, trials, at_once):
        size = min(at_once, trials - done)
        tally, results = Tally(rules, progress, chances, random, size), {}
        for game in progress.waiting:
            results.setdefault(game, tally.play(np.array([game.player]), np.array([game.opponent])))
        play_unpaired(tally)
        ranks = tally.ranks()
        places, points = places + count_places(*ranks), points + tally.points.sum(axis=0, dtype=float)
        halves = np.array([results[game] for game in progress.next_games]).reshape(-1, size)
        firsts = firsts + firsts_by_result(halves, *ranks)
        tick(size / trials)
    games_left = games_left + np.bincount(
        [player or 0 for game in progress.waiting for player in game[1:3]], minlength=progress.players
    )
    return Odds(
        np.asarray(places) / trials,
        np.asarray(points) / trials,
        best_places(rules, progress.points(rules), games_left),
        trials,
        stakes=stakes_of(progress.next_games, chances, np.asarray(firsts)),
        games_left=games_left,
    )
