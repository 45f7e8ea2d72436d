"""Pairs a Swiss's next round by FIDE's Dutch rules, with gacrux's engine."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from .progress import Progress, Rules, Side
from .swiss import unpaired_players

SECONDS = 10


def with_next_round(rules: Rules, progress: Progress) -> Progress | None:
    """With the next round paired, or None if the rounds so far are not complete or the engine gives up."""
    number = progress.rounds_paired + 1
    is_usual = rules.games == 1 and rules.scoring == Rules.scoring
    if not (is_usual and 1 < number <= rules.rounds and _has_whole_rounds(rules, progress)):
        return None
    absent = [str(player + 1) for player, left in enumerate(progress.has_withdrawn("swiss")) if left]
    with TemporaryDirectory(prefix="chessq-") as folder:
        report = Path(folder, "event.trf")
        report.write_text(_as_trf(rules, progress), encoding="ascii")
        engine = [sys.executable, "-P", "-m", "gacrux.pairingchecker", "-p", "-m", "dutch", "-d", "T"]
        try:
            said = subprocess.run(
                [*engine, "-i", report, "-n", str(number), *(["-u", *absent] if absent else [])],
                capture_output=True,
                text=True,
                timeout=SECONDS,
                check=True,
            ).stdout
            pairs = [
                (int(white), int(black)) for white, black in map(str.split, said.strip().splitlines()[1:])
            ]
        except (subprocess.SubprocessError, ValueError):
            return None
    if sum(map(bool, (player for pair in pairs for player in pair))) != progress.players - len(absent):
        return None
    sides = list(progress.sides)
    for white, black in pairs:
        if white and black:
            sides += Side(number, white - 1, black - 1, True, None).with_other_side()
        else:
            sides.append(Side(number, white + black - 1, None, True, 2, is_played=False, is_assumed=True))
    return replace(progress, sides=sides)


def _has_whole_rounds(rules: Rules, progress: Progress) -> bool:
    """Whether each round so far has all its colours and results, and those explain all the points."""
    return (
        len({game.round for game in progress.games}) == progress.rounds_paired == progress.sides[-1].round
        and not (progress.waiting or len(unpaired_players(rules, progress)) or any(progress.extra_points))
        and not any(side.lacks_colours for side in progress.sides)
    )


def _as_trf(rules: Rules, progress: Progress) -> str:
    cells = {(side.player, side.round): _cell(side) for side in progress.sides}
    lines = ["012 Event", f"XXR {rules.rounds}"]
    for player, halves in enumerate(progress.halves):
        rounds = [cells.get((player, number + 1), "0000 - Z") for number in range(progress.rounds_paired)]
        lines.append(
            f"001 {player + 1:4}{'':6}{f'P{player}':66}{halves / 2:4.1f} {player + 1:4}  {'  '.join(rounds)}"
        )
    return "\n".join(lines) + "\n"


def _cell(side: Side) -> str:
    halves = side.halves or 0
    if side.opponent is None:
        return f"0000 - {'ZHU'[halves]}"
    results = "0=1" if side.is_played else "-=+"
    return f"{side.opponent + 1:4} {'w' if side.is_white else 'b'} {results[halves]}"
