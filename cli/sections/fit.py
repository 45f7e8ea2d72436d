"""The verdict on Elo, and the tables behind it."""

from collections.abc import Sequence

from ...warehouse import Row
from ..text import MISSING, counted, interval, show
from .model import Plot, Section, Series, Table, column
from .paper import GAP_LABEL, SCORE_LABEL, curve

_FINDINGS = {
    "consistent with elo": "these games cannot tell that from Elo",
    "weaker than elo": "in these games the higher-rated player scores less than Elo expects",
    "stronger than elo": "in these games the higher-rated player scores more than Elo expects",
}
_FORMULAS = {
    "coin": "A coin",
    "elo": "Elo",
    "fide_table": "FIDE's table",
    "paper_line": "The paper's line",
    "fit": "The fit",
}


def verdict(pool: str, row: Row, fit: Row) -> Section:
    games = counted(row["games"], "game")
    if row["finding"] == "no fit":
        sentences = [
            f"No verdict can be drawn from {games}: the fit does not converge, because {fit['problem']}."
        ]
    elif row["finding"] in _FINDINGS:
        sentences = [_on_gap(row, games), _on_colour(row, fit)]
    else:
        effect = "do not show that the higher-rated player does better"
        effect = "show the lower-rated player doing better" if row["finding"] == "reversed" else effect
        sentences = [f"These {games} {effect}: a 100-point lead plays like {_worth(row)}."]
    if fit["gap_factor"] is not None:
        sentences += _cautions(row)
    text = " ".join(sentences)
    return Section(f"Verdict: {pool}", text, data={"games": row["games"], "verdict": {**row, "text": text}})


def _worth(row: Row) -> str:
    low, high = row["points_per_100_low"], row["points_per_100_high"]
    return f"{row['points_per_100']:.0f} points (95% interval {low:.0f} to {high:.0f})"


def _on_gap(row: Row, games: str) -> str:
    finding = _FINDINGS[row["finding"]]
    if row["is_small_sample"] and row["finding"] != "consistent with elo":
        finding = "that hints at a difference from Elo, no more"
    return (
        f"In {games}, a player rated 100 points above the opponent scores "
        f"{row['score_at_100']:.1%} where Elo expects "
        f"{row['elo_score_at_100']:.1%}, so the lead plays like {_worth(row)}: {finding}."
    )


def _on_colour(row: Row, fit: Row) -> str:
    between_equals = f"between equals, White scores {row['white_score_between_equals']:.1%}"
    if not row["colour_matters"]:
        return f"White's first move has no clear worth here: {between_equals}."
    return (
        f"The first move is worth {fit['white_advantage']:.0f} rating points to White "
        f"({fit['white_advantage_low']:.0f} to {fit['white_advantage_high']:.0f}), which Elo "
        f"leaves out: {between_equals}."
    )


def _cautions(row: Row) -> list[str]:
    few = row["players_in_half"]
    reasons = ["the sample is small"] if row["is_small_sample"] else []
    if few:
        who = "one player accounts" if few == 1 else f"{few} players account"
        reasons.append(
            f"{who} for half the games or more, and players chosen for their success beat their ratings"
        )
    return [f"Do not take this for chess at large: {'; '.join(reasons)}."] if reasons else []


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
        "White's expected score is fitted to every game as 1 / (1 + 10^(-factor × (gap + advantage) / 400)). "
        f"The intervals {errors}."
    )
    if fit["scale"] is None:
        section.sentence += " The factor's interval includes 0, so no scale or advantage follows from it."
    lines = [
        ("Gap factor", "gap_factor", ".3f", "1", "0.713¹, 0.833²"),
        ("Scale", "scale", ".0f", "400", "561¹, 480²"),
        ("White's advantage", "white_advantage", ".1f", "0", "30-35³, 12⁴"),
    ]
    section.table = Table(
        ["", "Fitted", "95% interval", "Elo", "Published"],
        [
            [label, show(fit[name], spec), interval(fit[f"{name}_low"], fit[f"{name}_high"], spec), *others]
            for label, name, spec, *others in lines
        ],
        footnote="Second-hand: ¹Glickman and Jones 1999, ²Sonas 2011, ³over the board, ⁴Lichess.",
    )
    return section


def fit_by(by: str, fits: Sequence[Row]) -> Section:
    section = Section(f"The fit by {by}", "No game has a year.", data={f"elo_fit_by_{by}": fits})
    if fits:
        part = "year" if by == "year" else "band of the two players' mean rating"
        section.sentence = (
            f"The same fit for each {part}. A dash means that the games are too few or too alike."
        )
        section.table = Table(
            [by.title(), "Games", "Gap factor", "95% interval", "White's advantage", "95% interval"],
            [
                [
                    str(fit["year"]) if by == "year" else f"{fit['rating_from']}-{fit['rating_to']}",
                    f"{fit['games']:,}",
                    show(fit["gap_factor"], ".2f"),
                    interval(fit["gap_factor_low"], fit["gap_factor_high"], ".2f"),
                    show(fit["white_advantage"], ".0f"),
                    interval(fit["white_advantage_low"], fit["white_advantage_high"], ".0f"),
                ]
                for fit in fits
            ],
        )
    return section


def calibration(bands: Sequence[Row], curves: Sequence[Row]) -> Section:
    section = Section("Calibration", "No game has a higher-rated player.", data={"calibration": bands})
    if not bands:
        return section
    section.sentence = (
        "The higher-rated player's results at each size of gap, beside the score that Elo expects."
    )
    section.table = Table(
        ["Gap", "Games", "Wins", "Draws", "Losses", "Score", "95% interval", "Elo", "Diff."],
        [
            [
                f"{band['gap_from']}-{band['gap_to']}" if band["gap_to"] else f"{band['gap_from']}+",
                *(str(band[name]) for name in ["games", "wins", "draws", "losses"]),
                f"{band['score']:.3f}",
                f"{band['low']:.3f}-{band['high']:.3f}",
                f"{band['expected_score']:.3f}",
                f"{band['difference']:+.3f}",
            ]
            for band in bands
        ],
    )
    bounds = column(bands, "low"), column(bands, "high")
    series = [
        Series(
            "Score, with its 95% interval",
            "points",
            column(bands, "mean_gap"),
            column(bands, "score"),
            bounds,
        )
    ]
    series += [
        curve(label, curves, name) for label, name in [("Elo", "elo"), ("The fit", "fit")] if curves[0][name]
    ]
    section.plots = [Plot("6-calibration", "Calibration", GAP_LABEL, SCORE_LABEL, series)]
    return section


def contest(formulas: Sequence[Row]) -> Section:
    section = Section("Which formula predicts best", data={"formula_contest": formulas})
    if not formulas:
        section.sentence = "The contest holds out later games, so it needs games from at least two dates."
        return section
    first = formulas[0]
    section.sentence = (
        f"Fitted on the {counted(first['earlier_games'], 'game')} before "
        f"{first['later_from']} and scored on the "
        f"{first['later_games']:,} since. Lower is better, and small differences can be chance."
    )
    scored = {row["formula"]: row for row in formulas}
    section.table = Table(
        ["Formula", "Deviance", "Mean squared error"],
        [
            [_FORMULAS[name], f"{row['deviance']:.4f}", f"{row['mean_squared_error']:.4f}"]
            for name, row in scored.items()
        ]
        + [[label, "too few games", MISSING] for name, label in _FORMULAS.items() if name not in scored],
    )
    return section
