"""What the games to come could change."""

import numpy as np

from .odds import Odds
from .progress import Progress, Rules, Side
from .round_robin import unpaired_games


def assuming(rules: Rules, progress: Progress, one: int, other: int, halves: int) -> Progress | None:
    """With the first player's halves in the next game of the two, or None if no such game is sure to come."""
    theirs = [game for game in progress.games if {one, other} == {*game[1:3]}]
    if waiting := [game for game in theirs if game.halves is None]:
        number, white = waiting[0][:2]
    elif rules.system == "round-robin":
        due, stays = unpaired_games(rules, progress)[0], ~progress.has_withdrawn(rules.system)
        if not (due[one, other] + due[other, one] and stays[one] and stays[other]):
            return None
        number, white = progress.rounds_paired, one if due[one, other] >= due[other, one] else other
    elif rules.system == "match" and len(theirs) < rules.rounds:
        number, white = len(theirs) + 1, 1 - theirs[-1].player if theirs else 0
    elif (
        rules.system == "knockout"
        and 0 < len(theirs) < rules.games
        and theirs[0].round == progress.rounds_paired
    ):
        number, white = theirs[0].round, one + other - theirs[-1].player
    else:
        return None
    game = Side(
        number, white, one + other - white, True, halves if white == one else 2 - halves, is_assumed=True
    )
    return progress.with_game(game)


def turning_points(rules: Rules, progress: Progress, odds: Odds) -> tuple[list[int], list[int]]:
    """Who can be sure of first place after the next games, and who out of the race, on points alone."""
    if odds.games_left is None or not odds.stakes or sum(~odds.is_out) < 2:
        return [], []
    win, _, loss = rules.scoring
    white, black = np.array([stake.game[1:3] for stake in odds.stakes]).T
    plays = np.isin(np.arange(progress.players), [white, black])
    points, later = progress.points(rules), odds.games_left - plays
    ceilings, bests = points + win * later, points + win * plays
    # Two rivals who meet cannot both lose. After any result, one of them can still reach this total.
    held_to = ceilings + loss * plays
    held_to[white] = held_to[black] = np.maximum(
        ceilings[white, None] + rules.worth, ceilings[black, None] + rules.worth[::-1]
    ).min(axis=1)
    opponents = np.arange(progress.players)
    opponents[white], opponents[black] = black, white
    clinch, drop_out = [], []
    for player in np.flatnonzero(~odds.is_out).tolist():
        rivals = held_to.copy()
        rivals[opponents[player]] = ceilings[opponents[player]] + loss
        if bests[player] > np.delete(rivals, player).max():
            clinch.append(player)
        if ceilings[player] + loss * plays[player] < np.delete(bests, player).max():
            drop_out.append(player)
    return clinch, drop_out
