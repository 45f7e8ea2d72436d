"""The fit for each year, month, rating band, speed or opening."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ....warehouse import Row
from ...text import counted, interval, show
from ..model import Plot, Section, Series, Table, column
from ..words import p_value

_FEW_GAMES = 30  # a fit of fewer is so uncertain that it would flatten the rest of a plot
_LONG_TABLE = 40


@dataclass(frozen=True)
class Breakdown:
    noun: str
    label: Callable[[Row], str]
    x: Callable[[Row], Any]
    trends: Sequence[str] = ()  # the views that test it over time


def _band(fit: Row) -> str:
    return f"{fit['rating_from']}-{fit['rating_to']}"


def _speed(fit: Row) -> str:
    return fit["speed"].capitalize()


BREAKDOWNS = {
    "year": Breakdown("year", lambda fit: str(fit["year"]), lambda fit: fit["year"], ["trend_by_year"]),
    "month": Breakdown(
        "month",
        lambda fit: fit["month"].isoformat()[:7],
        lambda fit: fit["month"],
        ["trend_by_month", "trend_by_year"],
    ),
    "rating": Breakdown("band of the two players' mean rating", _band, _band),
    "speed": Breakdown("speed", _speed, _speed),
    "opening": Breakdown("opening", lambda fit: fit["opening"], lambda fit: fit["opening"]),
}


def views_for(by: str) -> list[str]:
    return [f"elo_fit_by_{by}", *BREAKDOWNS[by].trends]


def fit_by(by: str, rows: dict[str, list[Row]], number: int) -> Section:
    breakdown, fits = BREAKDOWNS[by], rows[f"elo_fit_by_{by}"]
    trends = {view: next(iter(rows[view]), None) for view in breakdown.trends}
    section = Section(f"The fit by {by}", data={f"elo_fit_by_{by}": fits, **trends})
    if not fits:
        section.sentence = f"No game's {breakdown.noun} is known."
        return section
    section.sentence = (
        f"The gap factor for each {breakdown.noun}. It is 1 where Elo is exact, and below 1 where a lead "
        "in rating counts for less than Elo says. The advantage is White's, in rating points."
    )
    if trends:
        section.sentence = f"{_on_trend(by, trends)}\n\n{section.sentence}"
    section.table = _table(by, fits)
    fitted = [fit for fit in fits if fit["gap_factor_low"] is not None]
    drawn = [fit for fit in fitted if fit["games"] >= _FEW_GAMES] or fitted
    if drawn := drawn if trends else drawn[:_LONG_TABLE]:
        series = Series(
            "Gap factor, with its 95% interval",
            "points",
            [breakdown.x(fit) for fit in drawn],
            column(drawn, "gap_factor"),
            (column(drawn, "gap_factor_low"), column(drawn, "gap_factor_high")),
        )
        sample = counted(sum(column(drawn, "games")), "game")
        if len(drawn) < len(fits):
            sample += f", without {counted(len(fits) - len(drawn), 'row')} of too few"
        section.plots = [
            Plot(
                f"{number}-fit-by-{by}",
                f"The gap factor by {by}",
                by.capitalize(),
                "Gap factor",
                [series],
                in_terminal=True,
                level=("Elo", 1),
                sample=sample,
                number=number,
            )
        ]
    return section


def _on_trend(by: str, trends: dict[str, Row | None]) -> str:
    """Where few months have games enough, whole years give the sharper test."""
    tested = {view: trend for view, trend in trends.items() if trend}
    if not tested:
        return f"There are too few games to test for a trend: that takes three {by}s of 100 games each."
    view, trend = min(tested.items(), key=lambda item: item[1]["change_se"])
    period = view.removeprefix("trend_by_")
    uneven = "The worth of a lead in rating has changed, but not steadily."
    answer = {
        "rising": "A lead in rating has come to count for more over time.",
        "falling": "A lead in rating has come to count for less over time.",
    }.get(trend["finding"], uneven if trend["periods_differ"] else "There is no clear trend over time.")
    return (
        f"{answer} The gap factor moves by {trend['change_per_year']:+.3f} a year (95% interval "
        f"{trend['change_low']:+.3f} to {trend['change_high']:+.3f}, {p_value(trend['p_value'])}), "
        f"going by the {counted(trend['periods'], period)} with 100 games or more. "
        f"{_on_differences(period, trend)}"
    )


def _on_differences(period: str, trend: Row) -> str:
    chance = p_value(trend["differ_p_value"])
    if not trend["periods_differ"]:
        return f"The differences between the {period}s could be chance ({chance})."

    def stretch(end: str) -> str:
        first, last = (BREAKDOWNS[period].label({period: trend[f"{end}_{side}"]}) for side in ("from", "to"))
        span = f"in {first}" if first == last else f"from {first} to {last}"
        return f"{end} {span} ({trend[f'{end}_factor']:.2f})"

    return (
        f"The {period}s differ by more than chance ({chance}): the factor was {stretch('highest')}, and "
        f"{stretch('lowest')}."
    )


def _table(by: str, fits: Sequence[Row]) -> Table:
    kept = [fit for fit in fits if fit["games"] >= _FEW_GAMES] if len(fits) > _LONG_TABLE else []
    kept = kept or fits
    notes = []
    if any(fit["white_advantage"] is None for fit in kept):
        notes.append("A dash means that the games are too few or too alike.")
    if len(kept) < len(fits):
        notes.append(f"Not shown: {counted(len(fits) - len(kept), 'row')} of under {_FEW_GAMES} games.")
    return Table(
        [by.capitalize(), "Games", "Factor", "95% interval", "Advantage", "95% interval"],
        [
            [
                BREAKDOWNS[by].label(fit),
                f"{fit['games']:,}",
                show(fit["gap_factor"], ".2f"),
                interval(fit["gap_factor_low"], fit["gap_factor_high"], ".2f"),
                show(fit["white_advantage"], ".0f"),
                interval(fit["white_advantage_low"], fit["white_advantage_high"], ".0f"),
            ]
            for fit in kept
        ],
        footnote=" ".join(notes),
    )
