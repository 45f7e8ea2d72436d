"""An event's rules, and how far it has come. Players are numbered from 0, and results are in half points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer]


@dataclass(frozen=True)
class Rules:
    system: str
    rounds: int
    games: int = 1  # that a pair plays in one round
    tiebreak: bool = False  # whether a level match is played off. In a knockout it always is
    scoring: tuple[float, ...] = (1, 0.5, 0)  # the points for a win, a draw and a loss
    tiebreaks: tuple[str, ...] = ()  # FIDE's codes

    @property
    def worth(self) -> NDArray[np.float32]:
        """The points for a result, by its halves."""
        return np.array(self.scoring[::-1], np.float32)


class Side(NamedTuple):
    """One player's part in a game, a forfeit or a bye."""

    round: int
    player: int
    opponent: int | None
    is_white: bool
    halves: int | None  # None while the game awaits its result
    is_played: bool = True
    outcome: int = 0  # of the pair's games in this round: 1 if this player is ahead, -1 if behind
    is_assumed: bool = False  # a game to come, whose result has been fixed
    lacks_colours: bool = False  # so that is_white only tells the two sides apart

    def with_other_side(self) -> list["Side"]:
        assert self.opponent is not None
        other = self._replace(player=self.opponent, opponent=self.player, is_white=not self.is_white)
        return [
            self,
            other._replace(halves=None if self.halves is None else 2 - self.halves, outcome=-self.outcome),
        ]


@dataclass(frozen=True)
class Progress:
    players: int
    sides: Sequence[Side] = ()  # in the order of play
    lists_byes: bool = False
    is_between_rounds: bool = False  # known to be, since later rounds were cut off
    extra_points: tuple[float, ...] = ()  # by player: what the organiser's table has beyond these results
    has_rounds: bool = True  # or the rounds' numbers only set each player's games in order

    def after(self, last_round: int) -> "Progress":
        """As it stood then. Before round 1, that round's pairings are known, and not its results."""
        if last_round >= self.rounds_played:
            return self
        sides = [side for side in self.sides if side.round <= max(1, last_round) and not side.is_assumed]
        if not last_round:
            sides = [side._replace(halves=None, outcome=0) for side in sides]
        return replace(self, sides=tuple(sides), is_between_rounds=last_round > 0, extra_points=())

    def with_game(self, game: Side) -> "Progress":
        """With both sides of White's game, in place of the first such game that awaits its result."""
        sides = list(self.sides)
        for side in game.with_other_side():
            awaited = [old for old in sides if old[:4] == side[:4] and old.halves is None]
            if awaited and side.halves is not None:
                sides[sides.index(awaited[0])] = side
            else:
                sides.append(side)
        return replace(self, sides=sides)

    def points(self, rules: Rules) -> NDArray[np.float32]:
        points = np.array(self.extra_points or [0] * self.players, np.float32)
        decided = [(side.player, side.halves) for side in self.sides if side.halves is not None]
        players, halves = np.array(decided, int).reshape(-1, 2).T
        np.add.at(points, players, rules.worth[halves])
        return points

    @cached_property
    def games(self) -> list[Side]:
        """White's side of each game, forfeits included."""
        return [side for side in self.sides if side.is_white and side.opponent is not None]

    @cached_property
    def rounds_played(self) -> int:
        decided = [game for game in self.games if game.halves is not None and not game.is_assumed]
        return max((game.round for game in decided), default=0)

    @cached_property
    def waiting(self) -> list[Side]:
        """The games that are paired, and await their results."""
        return [game for game in self.games if game.halves is None]

    @cached_property
    def next_games(self) -> list[Side]:
        """Each pair's first in the round in play, or else in the next. A postponed game is in neither."""
        ahead = [game for game in self.waiting if game.round >= self.rounds_played]
        number, firsts = min((game.round for game in ahead), default=0), {}
        for game in ahead:
            if game.round == number:
                firsts.setdefault(frozenset(game[1:3]), game)
        return list(firsts.values())

    @cached_property
    def rounds_paired(self) -> int:
        return max((game.round for game in self.games), default=0)

    @cached_property
    def halves(self) -> Numbers:
        players, halves = [side.player for side in self.sides], [side.halves or 0 for side in self.sides]
        return np.bincount(np.array(players, int), halves, self.players).astype(int)

    @cached_property
    def last_present(self) -> Numbers:
        """The last round in which each player played, was paired to play, or was given points."""
        last = np.zeros(self.players, int)
        for side in self.sides:
            if side.is_played or side.halves != 0:
                last[side.player] = max(last[side.player], side.round)
        return last

    def has_withdrawn(self, system: str) -> NDArray[np.bool_]:
        """Absent for two rounds; or for one, from a Swiss whose file lists byes."""
        if not self.has_rounds:
            return np.zeros(self.players, bool)
        rounds_away = 1 if self.lists_byes and system == "swiss" else 2
        has_left = self.last_present <= self.rounds_played - rounds_away
        return has_left | (self.last_present == 0) if system == "swiss" and self.sides else has_left
