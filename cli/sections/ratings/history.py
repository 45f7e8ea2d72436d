"""One player's replayed rating, period by period."""

from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.query.people import Person
from ....warehouse.query.ratings import Rules
from ...text import counted
from ..model import Plot, Section, Series, Table, column
from . import notes

_PERIODS_LISTED = 24


def section(
    pool: str, person: Person, periods: Sequence[Row], players: Sequence[Row], rules: Rules
) -> Section:
    own = next(row for row in players if row["player"] in person.keys)
    sentences = [
        f"After {counted(own['games'], 'game')}, {own['name']} is rated {own['rating']:.0f}, which ranks "
        f"{own['rank']:,} of {len(players):,}."
    ]
    if own.get("settled_rank") not in (None, own["rank"]):
        sentences.append(f"Among ratings that are not provisional it ranks {own['settled_rank']:,}.")
    if own["deviation"] is not None:
        sentences.append(f"The true strength is likely between {own['low']:.0f} and {own['high']:.0f}.")
    if person.passed_over:
        sentences.append(
            f"The name also fits {counted(len(person.passed_over), 'player')} with far fewer games."
        )
    return Section(
        f"Rating history of {own['name']}: {pool}",
        " ".join(sentences),
        _table(periods, rules),
        _plots(pool, own, [row for row in periods if row["starts_on"]], rules),
        data={"player": own, "history": periods},
        records=periods,
        shown=True,
    )


def _table(periods: Sequence[Row], rules: Rules) -> Table:
    shown = periods[-_PERIODS_LISTED:]
    width = len("2020-01") if rules.period == "month" else None
    columns = {
        rules.period.title(): [str(row["starts_on"] or "undated")[:width] for row in shown],
        "Games": [f"{row['games']:,}" for row in shown],
        "Score": [f"{row['score']:.0%}" for row in shown],
        "Change": [f"{row['change']:+z.0f}" for row in shown],
        "Rating": [f"{row['rating']:.0f}" for row in shown],
    }
    if rules.system == "glicko2":
        columns["Deviation"] = [notes.deviation(row) for row in shown]
    table = Table(list(columns), list(zip(*columns.values(), strict=True)))
    if len(shown) < len(periods):
        table.footnote = f"The last {len(shown)} of {len(periods):,} periods. --format csv gives them all."
    return table


def _plots(pool: str, own: Row, dated: Sequence[Row], rules: Rules) -> list[Plot]:
    if not dated:
        return []
    bounds = (column(dated, "low"), column(dated, "high")) if rules.system == "glicko2" else None
    kind = "line" if len(dated) > 1 else "points"
    series = Series(
        notes.system_name(rules), kind, column(dated, "starts_on"), column(dated, "rating"), bounds
    )
    title = f"{own['name']}'s rating after each {rules.period}"
    sample = counted(own["games"], "game")
    return [
        Plot(f"rating-history-{pool}", title, "Date", "Rating", [series], in_terminal=True, sample=sample)
    ]
