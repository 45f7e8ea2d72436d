"""The fit behind the verdict, and how well it and Elo match the results."""

from collections.abc import Sequence

from ....warehouse import Row
from ...text import MISSING, counted, interval, show
from ..model import Plot, Section, Series, Table, column
from ..words import GAP_LABEL, SCORE_LABEL, listed
from .paper import curve, elo_curve
from .verdict import is_doubted

_CAP = 400
FORMULAS = {
    "coin": "A coin",
    "elo": "Elo",
    "fide_table": "FIDE's table",
    "paper_line": "Our refit of the paper's line",
    "fit": "The fit",
}


def elo_fit(fit: Row) -> Section:
    section = Section("The fit", data={"elo_fit": fit})
    if fit["problem"]:
        section.sentence = f"The fit does not converge, because {fit['problem']}."
        return section
    errors = (
        "allow for games that share a player"
        if fit["players"]
        else "are per game, since the games name no players"
    )
    section.sentence = (
        "The fit is Elo's formula with two numbers tuned to these games: White's expected score is "
        "1 / (1 + 10^(-factor × (gap + advantage) / 400)). The gap factor is how much of a lead in rating "
        "shows in the results, and the advantage is what the first move is worth in rating points. The "
        "scale, 400 / factor, is the lead at which a player scores ten times as much as the opponent. "
        f"The intervals {errors}."
    )
    if is_doubted(fit):
        section.sentence += " They also allow for the doubt about the opponents' ratings."
    if fit["scale"] is None:
        section.sentence += " The factor's interval includes 0, so no scale or advantage follows from it."
    lines = [
        ("Gap factor", "gap_factor", ".3f", "1", "0.713¹, 0.833²"),
        ("Scale", "scale", ".0f", "400", "561¹, 480²"),
        ("White's advantage", "white_advantage", ".1f", "0", "30-35³, 12⁴"),
    ]
    section.table = Table(
        ["", "Fitted", "95% interval", "Elo", "Other studies"],
        [
            [label, show(fit[name], spec), interval(fit[f"{name}_low"], fit[f"{name}_high"], spec), *others]
            for label, name, spec, *others in lines
        ],
        footnote="¹Glickman and Jones, 1999. ²Sonas, 2011. ³In tournaments played in person. ⁴On Lichess.",
    )
    return section


def calibration(pool: str, bands: Sequence[Row], curves: Sequence[Row], fit: Row) -> Section:
    section = Section("Calibration", "No game has a higher-rated player.", data={"calibration": bands})
    if not bands:
        return section
    legend = (
        "The higher-rated player's results at each size of gap, beside the score that Elo expects. Diff. is "
        "the score less Elo's. FIDE's expectation is from its table, where a gap over 400 counts as 400."
    )
    if is_doubted(fit):
        legend += " These intervals leave out the doubt about the opponents' ratings."
    section.sentence = "\n\n".join([legend, *_on_cap(pool, bands)])
    section.table = Table(
        ["Gap", "Games", "Won", "Drawn", "Lost", "Score", "95% interval", "Elo", "Diff.", "FIDE"],
        [
            [
                _gaps(band),
                f"{band['games']:,}",
                *(f"{band[name] / band['games']:.0%}" for name in ["wins", "draws", "losses"]),
                f"{band['score']:.3f}",
                interval(band["low"], band["high"], ".3f"),
                f"{band['expected_score']:.3f}",
                f"{band['difference']:+.3f}",
                f"{band['fide_expected_score']:.3f}",
            ]
            for band in bands
        ],
    )
    bounds = column(bands, "low"), column(bands, "high")
    scores = Series(
        "Score, with its 95% interval", "points", column(bands, "mean_gap"), column(bands, "score"), bounds
    )
    series = [scores, elo_curve(curves)]
    if not fit["problem"]:
        shift = "x" if fit["white_advantage"] is None else f"(x ± {abs(fit['white_advantage']):.0f})"
        equation = f"y = 1 / (1 + 10^({-fit['gap_factor']:.3f} {shift} / 400))"
        series.append(curve(f"The fit, averaged over both colours: {equation}", curves, "fit"))
    sample = f"{counted(sum(column(bands, 'games')), 'game')} in {counted(len(bands), 'band')} of the gap"
    section.plots = [
        Plot("6-calibration", "Calibration", GAP_LABEL, SCORE_LABEL, series, sample=sample, number=6)
    ]
    return section


def _gaps(band: Row) -> str:
    return f"{band['gap_from']}-{band['gap_to']}" if band["gap_to"] else f"{band['gap_from']}+"


def _on_cap(pool: str, bands: Sequence[Row]) -> list[str]:
    capped = [band for band in bands if band["gap_from"] >= _CAP]
    if not capped:
        return []
    clauses = []
    for side in ("higher-rated", "lower-rated"):
        if found := [band for band in capped if band["cap_favours"] == side]:
            gaps = listed([_gaps(band) for band in found])
            scores = listed([f"{band['score']:.3f}" for band in found])
            clauses.append(f"the {side} player at gaps of {gaps}, where favourites score {scores}")
    favours = "favours" if pool == "otb" else "would favour"
    findings = [f"The cap {favours} {clause}." for clause in clauses]
    finding = " ".join(findings) or f"These games do not show that the cap {favours} either player."
    return [
        f"Under its 400-point rule, FIDE expects {capped[0]['fide_expected_score']:.2f} of a favourite "
        f"however far ahead, and one who scores more gains rating. {finding}"
    ]


def contest(formulas: Sequence[Row]) -> Section:
    section = Section("Which formula predicts best", data={"formula_contest": formulas})
    if not formulas:
        section.sentence = "The contest holds out later games, so it needs games from at least two dates."
        return section
    first = formulas[0]
    section.sentence = (
        f"The fit and the line are tuned on the {counted(first['earlier_games'], 'game')} before "
        f"{first['later_from']}. Then each formula predicts the {counted(first['later_games'], 'game')} "
        "since. Both columns measure how far it missed, so lower is better. Deviance is a penalty that grows "
        "steeply for a confident miss; always saying 50% gives 0.693. Small differences can be chance."
    )
    scored = {row["formula"]: row for row in formulas}
    section.table = Table(
        ["Formula", "Deviance", "Mean squared error"],
        [
            [FORMULAS[name], f"{row['deviance']:.4f}", f"{row['mean_squared_error']:.4f}"]
            for name, row in scored.items()
        ]
        + [[label, "too few games", MISSING] for name, label in FORMULAS.items() if name not in scored],
    )
    section.advice = "`chessq backtest` also tries a forecast from each player's history, and other ratings."
    return section
