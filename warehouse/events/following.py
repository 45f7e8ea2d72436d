"""The odds in a stored event, from its own rounds so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from .. import Row
from ..odds.chances import Chances
from ..odds.dutch import with_next_round
from ..odds.odds import TRIALS, Odds, Tick, settled
from ..odds.progress import Progress, Rules, Side
from ..odds.systems import obstacle, play_out, usual_rounds
from .history import History
from .stored import Event

_EARLIER_TRIALS = TRIALS // 5  # for the rounds before the latest, which only a picture shows


@dataclass(frozen=True)
class Outlook:
    """Its arrays have a row for each of `players`."""

    players: Sequence[Row]  # of the standings, the highest rated first
    progress: Progress
    rules: Rules | None = None  # None if the event's length is not known
    problem: str | None = None  # why there are no odds
    odds: Odds | None = None
    earlier_games: int = 0  # that the forecast rests on
    by_round: Sequence[Odds] = ()  # before round 1 and after each, if asked for
    is_paired_here: bool = False  # whether the next round's pairings are chessq's own work


def outlook(event: Event, tiebreak: bool = False) -> Outlook:
    """What the event's own games say. Only one that is over has its odds yet."""
    facts = event.so_far
    players = sorted(
        event.standings, key=lambda row: (-(row["rating"] or 0), row["name"] or "", row["player"])
    )
    progress, system, rounds = _progress(event, players), facts["system"], facts["planned_rounds"]
    if system == "knockout":
        rounds = rounds or usual_rounds(system, progress)
    games = event.whole["games_per_round"]
    if system == "match":
        rounds, games = rounds or (games if games > 1 else None), 1
    scoring, tiebreaks = tuple(facts["scoring"]), tuple(facts["known_tiebreaks"])
    rules = Rules(system, rounds, games, tiebreak, scoring, tiebreaks) if rounds else None
    points = np.array([row["points"] for row in players])
    if rules:
        progress = replace(progress, extra_points=tuple(points - progress.points(rules)))
    ahead = Outlook(players, progress, rules, _problem(event, rules, progress))
    is_played_off = tiebreak and system == "match" and len(event.winners) > 1
    if ahead.problem or not event.winners or is_played_off:
        return ahead
    odds = settled([row["rank"] for row in players], points)
    if rules and system == "knockout":
        odds = replace(
            odds, reaches=1.0 * np.less.outer(range(rules.rounds), [row["reached"] for row in players]).T
        )
    return replace(ahead, odds=odds)


def paired(ahead: Outlook) -> Outlook:
    """With a Swiss's next round, where that can be worked out."""
    if ahead.problem or ahead.odds or not ahead.rules or ahead.rules.system != "swiss":
        return ahead
    progress = with_next_round(ahead.rules, ahead.progress)
    return replace(ahead, progress=progress, is_paired_here=True) if progress else ahead


def with_odds(ahead: Outlook, history: History, by_round: bool, tick: Tick) -> Outlook:
    rules, progress = ahead.rules, ahead.progress
    assert rules
    rounds = range(progress.rounds_played if by_round and progress.has_rounds else 0)
    work, earlier = TRIALS + _EARLIER_TRIALS * len(rounds), []
    odds = ahead.odds or play_out(
        rules, progress, history.chances, tick=lambda share: tick(share * TRIALS / work)
    )
    for number in rounds:
        earlier.append(_earlier_odds(rules, progress.after(number), history.chances))
        tick(_EARLIER_TRIALS / work)
    return replace(
        ahead, odds=odds, earlier_games=history.games, by_round=[*earlier, odds] if earlier else []
    )


@lru_cache(maxsize=64)
def _earlier_odds(rules: Rules, progress: Progress, chances: Chances) -> Odds:
    """An event that is watched asks for these again after every result."""
    return play_out(rules, progress, chances, _EARLIER_TRIALS)


def _progress(event: Event, players: Sequence[Row]) -> Progress:
    numbers = {row["player"]: number for number, row in enumerate(players)}
    sides = [
        Side(
            side["round"],
            numbers[side["player"]],
            numbers.get(side["opponent"]),
            side["is_white"],
            None if side["points"] is None else round(2 * side["points"]),
            side["is_played"],
            side["outcome"],
            lacks_colours=bool(side["lacks_colours"]),
        )
        for side in event.sides
        if side["points"] is not None or not side["lacks_colours"]  # a grid's blank cell is no pairing
    ]
    return Progress(
        len(players), sides, event.so_far["lists_byes"], event.is_cut, has_rounds=event.so_far["has_rounds"]
    )


def _problem(event: Event, rules: Rules | None, progress: Progress) -> str | None:
    facts = event.so_far
    if facts["system"] == "team":
        return "it is a team event"
    if facts["is_split"]:
        return "its games fall into groups of players who never meet"
    lacks_players = event.whole["is_partial"] and facts["players"] < 0.9 * event.whole["players"]
    if (
        facts["is_partial"]
        or lacks_players
        or (facts["is_over"] and not event.winners and facts["missing_games"])
    ):
        return "too many of its games are missing"
    if facts["system"] == "unknown":
        return "its system is not known"
    return obstacle(rules, progress) if rules else "the games do not show how many rounds it has"
