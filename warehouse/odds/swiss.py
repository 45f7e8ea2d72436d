"""The rest of a Swiss. Players are numbered by rating, the highest first.

FIDE's Dutch rules are too slow to run in every trial. These keep their core: players on one score are paired
top half against bottom half, the odd one out meets the best of the next score, nobody meets an opponent
again, and colours even out. With an odd number, the lowest player who has had no bye gets one, and a win.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from .chances import Chances
from .odds import Odds, Tick
from .progress import Numbers, Progress, Rules
from .tally import Tally, simulate

MAX_ROUNDS = 30
_MOST_CELLS = 2_500_000
_FARTHEST_SWAP = 6  # boards


class Hall:
    """Pairs the rounds of a tally's trials. Each array is by trial and player."""

    def __init__(self, tally: Tally) -> None:
        self.tally, self.starts = tally, tally.starts
        players, trials = tally.progress.players, len(tally.starts)
        met = np.zeros((players, players), bool)
        whites, had_bye = np.zeros(players, np.int16), np.zeros(players, bool)
        for side in tally.progress.sides:
            if side.opponent is None:
                had_bye[side.player] |= side.halves == 2
            elif side.is_played or side.halves is None:
                met[side.player, side.opponent] = True
                whites[side.player] += 1 if side.is_white else -1
        self.whites, self.had_bye = np.tile(whites, (trials, 1)), np.tile(had_bye, (trials, 1))
        self.met = np.tile(np.packbits(met, axis=1, bitorder="little"), (trials, 1))  # a bit for each pair
        # Where all trials start from the same scores, the simple rule would make the same mistakes in each.
        self.is_varied = bool(tally.progress.rounds_paired)

    def play_round(self, players: Numbers, has_bye: bool) -> None:
        white, black = self.pair(players, has_bye)
        for game in range(self.tally.rules.games):
            self.tally.play(*((black, white) if game % 2 else (white, black)))

    def pair(self, players: Numbers, has_bye: bool) -> tuple[Numbers, Numbers]:
        scores, random = (4 * self.tally.points).astype(np.int16), self.tally.random
        order = np.tile(players, (len(scores), 1))
        if self.is_varied:
            order = players[np.argsort(random.normal(np.arange(len(players)), len(players) / 6, order.shape))]
            self.is_varied = False
        order = np.take_along_axis(
            order, np.argsort(-scores.take(self.starts + order), kind="stable"), axis=1
        )
        if len(players) % 2:
            last = len(players) - 1 - self.had_bye.take(self.starts + order)[:, ::-1].argmin(axis=1)
            sits_out = np.arange(len(players)) == last[:, None]
            cells = self.starts + order[sits_out][:, None]
            self.had_bye.ravel()[cells] = True
            for _ in range(self.tally.rules.games * has_bye):
                self.tally.give_bye(cells)
            order = order[~sits_out].reshape(len(order), -1)
        upper, lower = _halves_of_groups(order, scores.take(self.starts + order))
        self._part_old_opponents(upper, lower)
        upper_cells, lower_cells = self.starts + upper, self.starts + lower
        for cells, opponents in ((upper_cells, lower), (lower_cells, upper)):
            self.met.ravel()[self._bytes(cells, opponents)] |= (1 << (opponents & 7)).astype(np.uint8)
        lot = random.integers(2, size=upper.shape, dtype=np.int16)
        is_white = self.whites.take(upper_cells) < self.whites.take(lower_cells) + lot
        self.whites.ravel()[upper_cells] += 2 * is_white.view(np.int8) - 1
        self.whites.ravel()[lower_cells] -= 2 * is_white.view(np.int8) - 1
        return np.where(is_white, upper, lower), np.where(is_white, lower, upper)

    def _bytes(self, cells: Numbers, opponents: Numbers) -> Numbers:
        return cells * self.met.shape[1] + (opponents >> 3)

    def _have_met(self, cells: Numbers, opponents: Numbers) -> NDArray[np.bool_]:
        return (self.met.take(self._bytes(cells, opponents)) >> (opponents & 7)) & 1 > 0

    def _part_old_opponents(self, upper: Numbers, lower: Numbers) -> None:
        """A pair that has met trades partners with the nearest board that suits, if there is one.

        Each pass couples the boards at one distance, so that no board is in two trades at once.
        """
        clashes = self._have_met(self.starts + upper, lower)
        trials, boards = np.nonzero(clashes)
        for far, shift, (given, kept) in product(
            range(1, _FARTHEST_SWAP + 1), (0, 1), ((lower, upper), (upper, lower))
        ):
            others = boards + far * (1 - 2 * ((boards // far + shift) % 2))
            others = np.where((others < 0) | (others >= upper.shape[1]), boards, others)
            starts = self.starts[trials, 0]
            suits = (others > boards) | ~clashes[trials, others]
            suits &= ~self._have_met(starts + upper[trials, boards], given[trials, others])
            suits &= ~self._have_met(starts + kept[trials, others], lower[trials, boards])
            here, there = (trials[suits], boards[suits]), (trials[suits], others[suits])
            lower[here], given[there] = given[there], lower[here]
            clashes[here] = clashes[there] = False
            is_left = clashes[trials, boards]
            trials, boards = trials[is_left], boards[is_left]
            if not len(trials):
                break


def _halves_of_groups(order: Numbers, scores: Numbers) -> tuple[Numbers, Numbers]:
    """The two players of each board, from all players in order of score.

    Taken two by two, players on one score make a run of boards with the same total, which is a group.
    The scores 3 3 3 3 3 2 2 2 give the totals 6 6 5 4, and so the pairs 1-3, 2-4, 5-6 and 7-8.
    """
    totals = scores[:, ::2] + scores[:, 1::2]
    is_first = np.ones(totals.shape, bool)
    is_first[:, 1:] = totals[:, 1:] != totals[:, :-1]
    firsts = np.flatnonzero(is_first)
    sizes = np.diff(firsts, append=totals.size)
    upper = (np.repeat(firsts, sizes) + np.arange(totals.size)).reshape(totals.shape)
    return order.take(upper), order.take(upper + np.repeat(sizes, sizes).reshape(totals.shape))


def swiss(rules: Rules, progress: Progress, chances: Chances, trials: int, tick: Tick) -> Odds:
    """A large field is played out less often, so that it takes no longer than one of 125 players."""
    trials = min(trials, max(trials // 5, round(trials * _MOST_CELLS / 20_000 / progress.players), 1))
    stays, unpaired = ~progress.has_withdrawn(rules.system), unpaired_players(rules, progress)
    rounds_left = rules.rounds - progress.rounds_paired if stays.sum() > 1 else 0

    def play_unpaired(tally: Tally) -> None:
        hall = Hall(tally)
        if len(unpaired):
            hall.play_round(unpaired, has_bye=False)
        for _ in range(rounds_left):
            hall.play_round(np.flatnonzero(stays), has_bye=True)

    games_left = 1.0 * rounds_left * stays * rules.games
    games_left[unpaired] += rules.games
    return simulate(rules, progress, chances, trials, play_unpaired, games_left, tick)


def unpaired_players(rules: Rules, progress: Progress) -> Numbers:
    """Those whose games of the latest round seem to be under way: a file may hold only the finished ones."""
    stays = ~progress.has_withdrawn(rules.system)
    stays[[side.player for side in progress.sides if side.round == progress.rounds_paired]] = False
    players = np.flatnonzero(stays)
    if progress.lists_byes or not progress.rounds_paired or len(players) < 2:
        return players[:0]
    matters = progress.halves[players].max() + 2 * rules.games >= progress.halves.max()
    return players if progress.rounds_played < rules.rounds or matters else players[:0]
