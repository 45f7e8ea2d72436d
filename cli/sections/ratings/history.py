"""One player's replayed rating, period by period."""

from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.query.people import Person
from ....warehouse.query.ratings import Rules
from ...text import counted
from ..model import Plot, Section, Series, Table, column
from . import notes
from .ranking import Ranking

_PERIODS_LISTED = 24


def section(
    pool: str, person: Person, periods: Sequence[Row], own: Row, ranking: Ranking, rules: Rules
) -> Section:
    place = "and is not on the list"
    if own in ranking.settled:
        place = f"which ranks {own['rank']:,} of {len(ranking.settled):,}"
    elif own in ranking.provisional:
        place = "which is provisional"
    elif own in ranking.inactive:
        place = "but has not played lately, and so is not on the list"
    sentences = [
        f"After {counted(own['games'], 'game')}, {own['name']} is rated {own['rating']:.0f}, {place}."
    ]
    if own["deviation"] is not None:
        sentences.append(f"The true strength is likely between {own['low']:.0f} and {own['high']:.0f}.")
    if person.choice:
        sentences.append(person.choice)
    return Section(
        f"Rating history of {own['name']}" + ("" if pool == "other" else f": {pool}"),
        " ".join(sentences),
        _table(periods, rules),
        _plots(pool, own, periods, rules),
        data={"player": own, "history": periods},
        records=periods,
        shown=True,
        advice="`--format csv` gives them all." * (len(periods) > _PERIODS_LISTED),
    )


def _number(period: Row) -> str:
    return "undated" if period["numbered_period"] is None else str(period["numbered_period"])


def _table(periods: Sequence[Row], rules: Rules) -> Table:
    shown = periods[-_PERIODS_LISTED:]
    width = len("2020-01") if rules.period == "month" else None
    columns = {
        rules.period.title() if shown[-1]["starts_on"] else "Period": [
            str(row["starts_on"])[:width] if row["starts_on"] else _number(row) for row in shown
        ],
        "Games": [f"{row['games']:,}" for row in shown],
        "Score": [f"{row['score']:.0%}" for row in shown],
        "Change": [f"{row['change']:+z.0f}" for row in shown],
        "Rating": [f"{row['rating']:.0f}" for row in shown],
    }
    if rules.system == "glicko2":
        columns["Deviation"] = [notes.deviation(row) for row in shown]
    if any(row["listed_rating"] for row in shown):
        columns["Listed"] = [f"{row['listed_rating']:.0f}" if row["listed_rating"] else "" for row in shown]
    table = Table(list(columns), list(zip(*columns.values(), strict=True)))
    if len(shown) < len(periods):
        table.footnote = f"The last {len(shown)} of {len(periods):,} periods."
    return table


def _plots(pool: str, own: Row, periods: Sequence[Row], rules: Rules) -> list[Plot]:
    is_dated = periods[-1]["starts_on"] is not None
    x, label, unit = (
        ("starts_on", "Date", rules.period) if is_dated else ("numbered_period", "Period", "period")
    )
    if not (placed := [row for row in periods if row[x] is not None]):
        return []
    bounds = (column(placed, "low"), column(placed, "high")) if rules.system == "glicko2" else None
    kind = "line" if len(placed) > 1 else "points"
    series = Series(notes.system_name(rules), kind, column(placed, x), column(placed, "rating"), bounds)
    title = f"{own['name']}'s rating after each {unit}"
    sample = counted(own["games"], "game")
    return [Plot(f"rating-history-{pool}", title, label, "Rating", [series], in_terminal=True, sample=sample)]
