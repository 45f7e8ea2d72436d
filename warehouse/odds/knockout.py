"""The rest of a knockout. Players are numbered by seed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import default_rng

from .chances import BLITZ, CLASSICAL, RAPID, Chances
from .odds import SEED, Odds, Tick, count_places, firsts_by_result, ranked, stakes_of
from .progress import Numbers, Progress, Rules, Side

_TIEBREAKS = [(2, RAPID), (2, BLITZ)]  # and then a toss


@dataclass(frozen=True, eq=False)
class _Slot:
    """A place in the bracket. Whoever wins a match takes over its better seed."""

    seed: int
    holders: Numbers  # by trial
    player: int | None  # who holds it, if that is already known


class _Matches:
    def __init__(self, chances: Chances, trials: int) -> None:
        self.chances, self.random = chances, default_rng(SEED)
        self.errors = np.ascontiguousarray(chances.errors(self.random, trials).T)
        self.trials = np.arange(trials)
        self.halves = np.zeros(len(chances.doubts))  # over all trials
        self.openers = np.zeros(trials, int)  # the first player's halves in the latest match's next game

    def play(self, first: Numbers, second: Numbers, games: int, lead: int = 0, played: int = 0) -> Numbers:
        """The winners, when `first` leads by so many points after so many games, and had White in game 1."""
        edge = self.errors[first, self.trials] - self.errors[second, self.trials]
        leads, gains, end = np.full(len(first), lead), np.zeros((2, len(first)), int), 0
        for size, pace in [(games, CLASSICAL), *_TIEBREAKS]:
            start, end = end, end + size
            live = self.trials if played > start else np.flatnonzero(leads == 0)
            for game in range(max(start, played), end):
                if game % 2:
                    halves = 2 - self.chances.play(self.random, second[live], first[live], -edge[live], pace)
                else:
                    halves = self.chances.play(self.random, first[live], second[live], edge[live], pace)
                if game == played:
                    self.openers = np.full(len(first), -1)
                    self.openers[live] = halves
                leads[live] += halves - 1
                gains[:, live] += halves, 2 - halves
        for players, halves in zip((first, second), gains, strict=True):
            self.halves += np.bincount(players, halves, len(self.halves))
        return np.where(leads + self.random.uniform(-0.5, 0.5, len(first)) > 0, first, second)


def play_off(chances: Chances, trials: int) -> float:
    """The chance that player 0 wins the tiebreaks against player 1."""
    winners = _Matches(chances, trials).play(np.zeros(trials, int), np.ones(trials, int), games=0)
    return float(np.mean(winners == 0))


def bracket_size(progress: Progress) -> int:
    """Twice the players who go into round 2: the winners of round 1, and those with byes."""
    matches = {frozenset((game.player, game.opponent)) for game in progress.games if game.round == 1}
    return 2 * (progress.players - len(matches)) if matches else 1 << (progress.players - 1).bit_length()


def knockout(rules: Rules, progress: Progress, chances: Chances, trials: int, tick: Tick) -> Odds:
    matches = _Matches(chances, trials)
    known: dict[tuple[int, frozenset[int | None]], list[Side]] = defaultdict(list)
    for game in progress.games:
        known[game.round, frozenset((game.player, game.opponent))].append(game)
    slots = [_Slot(player, np.full(trials, player), player) for player in range(progress.players)]
    rounds_won = np.zeros((progress.players, trials), np.int8)
    best, results = np.ones(progress.players, int), {}
    for number in range(1, rules.rounds + 1):
        met = [
            (games[0].player, games[0].opponent) for (round_, _), games in known.items() if round_ == number
        ]
        slots, pairs = _draw(slots, met, places=2 ** (rules.rounds - number))
        for first, second in pairs:
            games = known.get((number, frozenset((first.player, second.player))), [])
            lead, played = _score(games, first.player)
            winner = _known_winner(first, second, games, number, rules, progress)
            if winner is None:
                holders = matches.play(first.holders, second.holders, rules.games, lead, played)
                for game in set(games).intersection(progress.next_games):
                    is_first = game.player == first.player
                    results[game] = matches.openers if is_first else 2 - matches.openers
            else:
                holders = winner.holders
                best[(second if winner is first else first).player] = 1 + 2 ** (rules.rounds - number)
            slots.append(_Slot(min(first.seed, second.seed), holders, winner.player if winner else None))
        for slot in slots:
            rounds_won[slot.holders, matches.trials] = number
    reaches = np.array([(rounds_won >= won).mean(axis=1) for won in range(rules.rounds)]).T
    expected_points = (progress.halves + matches.halves / trials) / 2
    ranks, halves = ranked(rounds_won.T), np.array(list(results.values())).reshape(-1, trials)
    stakes = stakes_of(list(results), chances, firsts_by_result(halves, *ranks))
    tick(1)
    return Odds(count_places(*ranks) / trials, expected_points, best, trials, reaches, stakes=stakes)


def _draw(
    slots: Sequence[_Slot], met: Sequence[tuple[int, int | None]], places: int
) -> tuple[list[_Slot], list[tuple[_Slot, _Slot]]]:
    """The byes and the matches for so many places. Where no match is known, the best seed meets the worst."""
    held = {slot.player: slot for slot in slots}
    pairs = [(held.pop(one), held.pop(other)) for one, other in met if one in held and other in held]
    taken = {slot for pair in pairs for slot in pair}
    rest = sorted((slot for slot in slots if slot not in taken), key=lambda slot: slot.seed)
    byes = 2 * (places - len(pairs)) - len(rest)
    return rest[:byes], pairs + [(rest[byes + nth], rest[-1 - nth]) for nth in range((len(rest) - byes) // 2)]


def _score(games: Sequence[Side], player: int | None) -> tuple[int, int]:
    """The player's lead in points, and the games played."""
    leads = [
        (game.halves - 1) * (1 if game.player == player else -1) for game in games if game.halves is not None
    ]
    return sum(leads), len(leads)


def _known_winner(
    first: _Slot, second: _Slot, games: Sequence[Side], number: int, rules: Rules, progress: Progress
) -> _Slot | None:
    if first.player is None or second.player is None:
        return None
    plays_on = [slot for slot in (first, second) if progress.last_present[slot.player] > number]
    if len(plays_on) == 1:
        return plays_on[0]
    lead, played = _score(games, first.player)
    if not played or not games[0].outcome:
        return None
    # Tiebreaks come in pairs of games, and a draw that decides a match was an Armageddon game.
    left = rules.games - played if played <= rules.games else (played - rules.games) % 2
    is_over = number < progress.rounds_paired or progress.is_between_rounds or not games[-1].is_played
    if is_over or not lead or abs(lead) > left or played > rules.games + 4:
        return first if games[0].outcome > 0 else second
    return None
