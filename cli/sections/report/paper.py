"""The paper's tables and figures, with its own values beside ours. What it calls a point is a dot here."""

from collections.abc import Sequence

from ....warehouse import Row
from ...text import MISSING, counted, interval, show
from ..model import Plot, Section, Series, Table, column
from ..words import GAP_LABEL, SCORE_LABEL

_HEADERS = ["", "These games", "The paper"]
_NO_DOTS = "There are no dots: in every game the two ratings are equal."
_ELO = "Elo: y = 1 / (1 + 10^(-x / 400))"


def dots_and_curve(dots: Sequence[Row], curves: Sequence[Row]) -> Section:
    section = Section("Scores and the Elo curve", _NO_DOTS, data={"win_shares": dots})
    if not dots:
        return section
    section.sentence = (
        "This section and the next three repeat the paper's steps on these games. Each dot is the "
        "higher-rated player's mean score at one rating gap, however few games had that gap. The curve is "
        "what Elo expects."
    )
    gaps = column(curves, "gap")
    both_sides = Series(
        _ELO,
        "line",
        [-gap for gap in gaps[::-1]] + gaps,
        column(curves, "elo_underdog")[::-1] + column(curves, "elo"),
    )
    section.plots = [
        Plot(
            "1-elo-curve",
            "The Elo curve",
            "Rating minus the opponent's",
            "Expected score",
            [both_sides],
            sample="From the formula alone, with no games",
            number=1,
        ),
        Plot(
            "2-points-and-elo-curve",
            section.title,
            GAP_LABEL,
            SCORE_LABEL,
            [_scores(dots), elo_curve(curves)],
            in_terminal=True,
            sample=_sample(dots),
            number=2,
        ),
    ]
    return section


def confidence_interval(row: Row | None) -> Section:
    section = Section("Confidence interval", _NO_DOTS, data={"confidence_interval": row})
    if row is None:
        return section
    side = "higher" if row["share"] > row["share_if_elo_exact"] else "lower"
    comparison = "no evidence against Elo" if row["agrees_with_elo"] else f"{side} than Elo explains"
    section.sentence = (
        f"{row['share']:.1%} of the dots lie on or above the Elo curve. If Elo were exact, about "
        f"{row['share_if_elo_exact']:.1%} would, so their share is {comparison}. Wald's interval is the "
        "paper's, and Wilson's is the safer one for few dots."
    )
    if row["points"] < 30:
        section.sentence = (
            f"With only {counted(row['points'], 'dot')} (one per rating gap), these intervals say little."
        )
    section.table = Table(
        _HEADERS,
        [
            ["Dots", f"{row['points']:,}", "481"],
            ["On or above the curve", f"{row['at_or_above']:,}", "286"],
            ["Share", f"{row['share']:.4f}", "0.5946"],
            ["95% interval, Wald", interval(row["low"], row["high"], ".4f"), "[0.5507, 0.6385]"],
            ["95% interval, Wilson", interval(row["wilson_low"], row["wilson_high"], ".4f"), MISSING],
            ["Share if Elo were exact", f"{row['share_if_elo_exact']:.4f}", MISSING],
            ["Its standard deviation", f"{row['spread_if_elo_exact']:.4f}", MISSING],
        ],
    )
    return section


def correlation(row: Row | None, dots: Sequence[Row], ranks: Sequence[Row]) -> Section:
    section = Section("Correlation", data={"correlation": row})
    if row is None or row["pearson"] is None:
        section.sentence = (
            "There are too few games for a correlation: it needs dots that differ in gap and in score."
        )
        return section
    section.sentence = (
        "How closely the dots' scores follow their gaps, from -1 to 1. Pearson's measure uses the values, "
        "and Spearman's only their ranks, which are their places in order. The paper ranks equal scores by "
        "their gap, which inflates its Spearman."
    )
    section.table = Table(
        _HEADERS,
        [
            ["Covariance", show(row["covariance"], ",.4f"), "24.7501"],
            ["Variance of the gap", show(row["variance_x"], ",.4f"), "47,744.9832"],
            ["Variance of the score", show(row["variance_y"], ".4f"), "0.0411"],
            ["Pearson", show(row["pearson"], ".4f"), "0.5589"],
            ["Pearson, 95% interval", interval(row["pearson_low"], row["pearson_high"], ".4f"), MISSING],
            ["Spearman, the paper's way", show(row["spearman_paper"], ".4f"), "0.7563"],
            ["Spearman, standard", show(row["spearman"], ".4f"), MISSING],
            ["Spearman, 95% interval", interval(row["spearman_low"], row["spearman_high"], ".4f"), MISSING],
        ],
    )
    section.plots = [_rank_plot(3, "ranked-points", "Ranked scores", dots, ranks)]
    return section


def regression(row: Row | None, dots: Sequence[Row], ranks: Sequence[Row], curves: Sequence[Row]) -> Section:
    section = Section("Regression", data={"regression": row})
    if row is None or row["slope"] is None:
        section.sentence = "There are too few games for a line: it needs at least two different rating gaps."
        return section
    section.sentence = (
        "Our refit of the paper's line: the straight line that best predicts a dot's score from its gap x, "
        "capped at 1. The line on ranks does the same for their ranks."
    )
    line = _line(row["intercept"], row["slope"], 6)
    rank_line = _line(row["rank_intercept"], row["rank_slope"], 4)
    section.table = Table(
        _HEADERS,
        [
            ["Line", line, "0.6302 + 0.0005 x"],
            ["Reaches 1 at a gap of", show(row["reaches_one_at"], ",.1f"), "739.6 (misprinted 793.6)"],
            ["Line on ranks", rank_line, "58.4769 + 0.7563 x"],
        ],
    )
    on_ranks = Series(f"y = {rank_line}", "line", column(ranks, "rank_x"), column(ranks, "rank_line"))
    section.plots = [
        Plot(
            "4-points-and-line",
            "Scores and their line",
            GAP_LABEL,
            SCORE_LABEL,
            [_scores(dots), curve(f"y = {line}, capped at 1", curves, "paper_line")],
            sample=_sample(dots),
            number=4,
        ),
        _rank_plot(5, "ranked-points-and-line", "Ranked scores and their line", dots, ranks, on_ranks),
    ]
    return section


def curve(label: str, curves: Sequence[Row], name: str) -> Series:
    return Series(label, "line", column(curves, "gap"), column(curves, name))


def elo_curve(curves: Sequence[Row]) -> Series:
    return curve(_ELO, curves, "elo")


def _line(intercept: float, slope: float, digits: int) -> str:
    return f"{intercept:.4f} {'-' if slope < 0 else '+'} {abs(slope):.{digits}f} x"


def _sample(dots: Sequence[Row]) -> str:
    return f"{counted(len(dots), 'dot')} from {counted(sum(column(dots, 'games')), 'game')}"


def _scores(dots: Sequence[Row]) -> Series:
    return Series("Mean score at one gap", "points", column(dots, "rating_diff"), column(dots, "score_share"))


def _rank_plot(
    number: int, name: str, title: str, dots: Sequence[Row], ranks: Sequence[Row], *lines: Series
) -> Plot:
    series = [Series("One gap", "points", column(ranks, "rank_x"), column(ranks, "rank_y")), *lines]
    labels = "Rank of the gap", "Rank of the score"
    return Plot(f"{number}-{name}", title, *labels, series, sample=_sample(dots), number=number)
