"""What a report ends with: its findings in a few sentences that can be quoted on their own."""

from collections.abc import Sequence

from ....warehouse import Row
from ...text import counted, years
from ..model import Section, column
from .verdict import answer, cautions, is_doubted, on_colour

_REFERENCES = [
    "Elo, A. E. (1978). The Rating of Chessplayers, Past and Present. New York: Arco.",
    "Glickman, M. E. and Jones, A. C. (1999). Rating the chess rating system. Chance 12(2), 21-28.",
    "Sonas, J. (2011). The Elo rating system: correcting the expectancy tables. ChessBase, 30 March.",
]


def references() -> Section:
    return Section("References", "\n\n".join(_REFERENCES))


def conclusion(pool: str, title: str, rows: dict[str, list[Row]]) -> Section:
    sample, whole, fit = rows["pools"][0], rows["verdict"][0], rows["elo_fit"][0]
    period = f" of {years(sample['first_year'], sample['last_year'])}" if sample["first_year"] else ""
    findings = [f"This report tested {title} against {counted(sample['games'], 'game')}{period}."]
    findings.append(answer(whole, rows["verdict_by_speed"]))
    details = []
    if fit["problem"]:
        findings.append(f"The fit does not converge, because {fit['problem']}.")
    elif whole["finding"] == "cannot judge":
        findings.append("They are from after each game, and the opponents are closely matched.")
    else:
        findings += [_on_lead(whole), on_colour(whole, fit)]
        details = [*_on_single_games(rows["calibration"]), *_on_contest(rows["formula_contest"])]
        if is_doubted(fit):
            details.append("The ratings from before each game had to be rebuilt, which widens the interval.")
    paragraphs = [text for text in map(" ".join, [findings, details + cautions(whole)]) if text]
    data = {"conclusion": " ".join(paragraphs)}
    return Section("Conclusion", "\n\n".join(paragraphs), pool=pool, data=data, shown=True)


def _on_lead(row: Row) -> str:
    return (
        f"Over all the games, a lead of 100 rating points was worth {row['points_per_100']:.0f} (95% "
        f"interval {row['points_per_100_low']:.0f} to {row['points_per_100_high']:.0f}): it scored "
        f"{row['score_at_100']:.1%}, where Elo expects {row['elo_score_at_100']:.1%}."
    )


def _on_single_games(bands: Sequence[Row]) -> list[str]:
    games = sum(column(bands, "games"))
    wins, draws, losses = (sum(column(bands, result)) / games for result in ("wins", "draws", "losses"))
    return [
        f"A rating predicts the mean of many games, not a single one: the higher-rated player won {wins:.0%} "
        f"of the games, drew {draws:.0%} and lost {losses:.0%}."
    ]


def _on_contest(formulas: Sequence[Row]) -> list[str]:
    errors = {row["formula"]: row["mean_squared_error"] for row in formulas}
    if not (errors.get("coin") and "fit" in errors):
        return []
    return [
        f"On the last {counted(formulas[0]['later_games'], 'game')}, the mean squared error was "
        f"{errors['coin']:.3f} for always saying 50%, {errors['elo']:.3f} for Elo, and {errors['fit']:.3f} "
        "for Elo with the lead and the first move tuned to the earlier games."
    ]
