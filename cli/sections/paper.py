"""The paper's tables and figures, with its own values beside ours."""

from collections.abc import Sequence

from ...warehouse import Row
from ..text import MISSING, counted, interval, show
from .model import Plot, Section, Series, Table, column

GAP_LABEL = "Rating gap"
SCORE_LABEL = "Higher-rated player's score"
_HEADERS = ["", "These games", "The paper"]
_NO_POINTS = "There are no points: in every game the two ratings are equal."


def confidence_interval(row: Row | None) -> Section:
    section = Section("Confidence interval", _NO_POINTS, data={"confidence_interval": row})
    if row is None:
        return section
    side = "higher" if row["share"] > row["share_if_elo_exact"] else "lower"
    comparison = (
        "so their share is no evidence against Elo"
        if row["agrees_with_elo"]
        else f"so their share is {side} than Elo explains"
    )
    section.sentence = (
        "A point is the higher-rated player's mean score at one rating gap. "
        f"{row['share']:.1%} of the points lie "
        f"on or above the Elo curve; if Elo were exact, about {row['share_if_elo_exact']:.1%} "
        f"would, {comparison}."
    )
    if row["points"] < 30:
        section.sentence = (
            f"With only {counted(row['points'], 'point')} (one per rating gap), these intervals say little."
        )
    section.table = Table(
        _HEADERS,
        [
            ["Points", f"{row['points']:,}", "481"],
            ["At or above the curve", f"{row['at_or_above']:,}", "286"],
            ["Share", f"{row['share']:.4f}", "0.5946"],
            ["95% interval, Wald", interval(row["low"], row["high"], ".4f"), "[0.5507, 0.6385]"],
            ["95% interval, Wilson", interval(row["wilson_low"], row["wilson_high"], ".4f"), MISSING],
            [
                "Share if Elo were exact",
                f"{row['share_if_elo_exact']:.3f} ± {row['spread_if_elo_exact']:.3f}",
                MISSING,
            ],
        ],
    )
    return section


def correlation(row: Row | None, ranks: Sequence[Row]) -> Section:
    section = Section("Correlation", data={"correlation": row})
    if row is None or row["pearson"] is None:
        section.sentence = (
            "There are too few games for a correlation: it needs points that differ in gap and in score."
        )
        return section
    section.sentence = (
        "How closely the higher-rated player's score follows the gap, from -1 to 1, with "
        "every point weighing "
        "the same. The paper's Spearman orders equal scores by gap, which inflates it."
    )
    section.table = Table(
        _HEADERS,
        [
            ["Covariance", show(row["covariance"], ".4f"), "24.7501"],
            ["Variance of the gap", show(row["variance_x"], ".4f"), "47744.9832"],
            ["Variance of the score", show(row["variance_y"], ".4f"), "0.0411"],
            ["Pearson", show(row["pearson"], ".4f"), "0.5589"],
            ["Spearman, the paper's way", show(row["spearman_paper"], ".4f"), "0.7563"],
            ["Spearman, standard", show(row["spearman"], ".4f"), MISSING],
        ],
    )
    section.plots = [_rank_plot("3-ranked-points", "The ranked points", ranks)]
    return section


def regression(
    row: Row | None, points: Sequence[Row], ranks: Sequence[Row], curves: Sequence[Row]
) -> Section:
    section = Section("Regression", data={"regression": row})
    if row is None or row["slope"] is None:
        section.sentence = "There are too few games for a line: it needs at least two different rating gaps."
        return section
    section.sentence = (
        "The straight line that best predicts the higher-rated player's score from the gap x, capped at 1."
    )
    section.table = Table(
        _HEADERS,
        [
            ["Line", _line(row["intercept"], row["slope"], 6), "0.6302 + 0.0005 x"],
            ["Reaches 1 at a gap of", show(row["reaches_one_at"], ".1f"), "739.6 (printed: 793.6)"],
            ["Line on ranks", _line(row["rank_intercept"], row["rank_slope"], 4), "58.4769 + 0.7563 x"],
        ],
    )
    line = curve("The paper's line, capped at 1", curves, "paper_line")
    rank_line = Series("Line on ranks", "line", column(ranks, "rank_x"), column(ranks, "rank_line"))
    section.plots = [
        Plot(
            "4-points-and-line", "The points and their line", GAP_LABEL, SCORE_LABEL, [_points(points), line]
        ),
        _rank_plot("5-ranked-points-and-line", "The ranked points and their line", ranks, rank_line),
    ]
    return section


def points_and_curve(points: Sequence[Row], curves: Sequence[Row]) -> Section:
    section = Section("The points and the Elo curve", _NO_POINTS, data={"win_shares": points})
    if points:
        section.sentence = (
            "Each mark is one rating gap, however few its games; the curve is what Elo expects."
        )
        gaps = column(curves, "gap")
        both_sides = Series(
            "Elo",
            "line",
            [-gap for gap in gaps[::-1]] + gaps,
            column(curves, "elo_underdog")[::-1] + column(curves, "elo"),
        )
        series = [_points(points), curve("Elo", curves, "elo")]
        section.plots = [
            Plot(
                "1-elo-curve", "The Elo curve", "Rating minus the opponent's", "Expected score", [both_sides]
            ),
            Plot("2-points-and-elo-curve", section.title, GAP_LABEL, SCORE_LABEL, series, in_terminal=True),
        ]
    return section


def curve(label: str, curves: Sequence[Row], name: str) -> Series:
    return Series(label, "line", column(curves, "gap"), column(curves, name))


def _line(intercept: float, slope: float, digits: int) -> str:
    return f"{intercept:.4f} {'-' if slope < 0 else '+'} {abs(slope):.{digits}f} x"


def _points(points: Sequence[Row]) -> Series:
    return Series("Points", "points", column(points, "rating_diff"), column(points, "score_share"))


def _rank_plot(name: str, title: str, ranks: Sequence[Row], *lines: Series) -> Plot:
    points = Series("Points", "points", column(ranks, "rank_x"), column(ranks, "rank_y"))
    return Plot(name, title, "Rank of the gap", "Rank of the score", [points, *lines])
