"""A tournament's odds as data, a table and pictures. The players' rows come in the odds' own order."""

from collections.abc import Sequence

import numpy as np

from ....warehouse import Row
from ....warehouse.odds.odds import Odds
from ....warehouse.odds.progress import Rules
from ....warehouse.odds.tally import followed
from ...text import show
from ..model import Plot, Series, Table

SYSTEMS = {
    "round-robin": "round robin",
    "swiss": "Swiss",
    "knockout": "knockout",
    "match": "match",
    "team": "team event",
    "unknown": "unknown",
}
TIEBREAKS = "A level match goes to two rapid games, then two blitz games, then a toss."
_MOST_ROWS, _MOST_PLACES, _MOST_LINES, _MOST_ROUNDS = 20, 16, 6, 5


def percent(chance: float, digits: int = 1) -> str:
    """No forecast is certain, so none is rounded to 0% or 100%."""
    least = 10 ** -(digits + 2)
    if chance < least:
        return f"under {least:.{digits}%}"
    return f"over {1 - least:.{digits}%}" if chance > 1 - least else f"{chance:.{digits}%}"


def some_of(names: Sequence[str]) -> str:
    """Names hold commas, so semicolons part them."""
    if len(names) > 6:
        return f"{'; '.join(names[:5])}; and {len(names) - 5:,} more"
    return " and ".join(names) if len(names) < 3 else "; ".join(names)


def likeliest_first(odds: Odds) -> list[int]:
    def prospects(number: int) -> tuple[float, ...]:
        return -odds.first[number], odds.is_out[number], -odds.expected_points[number]

    return sorted(range(len(odds.first)), key=prospects)


def chances_of(odds: Odds, number: int, places: int = 3) -> Row:
    row = {
        "first": odds.first[number],
        "top_three": odds.places[number, :3].sum(),
        "expected_points": odds.expected_points[number],
        "places": odds.places[number, :_MOST_PLACES],
    }
    if places != 3:
        row["top_places"] = odds.places[number, :places].sum()
    if odds.reaches is not None:
        row["reaches"] = odds.reaches[number]
    return {name: value.round(9).tolist() for name, value in row.items()}


def first_place(odds: Odds, number: int) -> str:
    """Only what the scores rule out is 0%."""
    if odds.is_out[number]:
        return "0%"
    return (
        "100%"
        if odds.is_out.sum() == len(odds.is_out) - 1 and odds.first[number] == 1
        else short(odds.first[number])
    )


def _top_places(odds: Odds, number: int, places: int) -> str:
    if places >= len(odds.places):
        return "100%"
    return "0%" if odds.best_places[number] > places else short(odds.places[number, :places].sum())


def odds_table(
    rows: Sequence[Row], rules: Rules, odds: Odds, most: int = _MOST_ROWS, places: int = 3
) -> Table:
    shown = likeliest_first(odds)
    if places != 3:
        shown.sort(key=lambda number: -odds.places[number, :places].sum().round(3))
    if odds.reaches is not None:
        shown = [number for number in shown if not odds.is_out[number]]
        rounds = _open_rounds(odds)[-_MOST_ROUNDS + 1 :]
        headers = [*(stage(number + 1, rules.rounds) for number in rounds), "Winner"]
        cells = [
            [*(short(odds.reaches[number, round_]) for round_ in rounds), first_place(odds, number)]
            for number in shown
        ]
        footnote = f"Each figure is the chance of getting that far. {TIEBREAKS}"
    elif rules.system == "match":
        headers = ["Chance of winning", "Expected points"]
        cells = [[first_place(odds, number), f"{rows[number]['expected_points']:,.2f}"] for number in shown]
        footnote = f"The chance that the games end level is {percent(odds.level or 0, 0)}. "
        footnote += TIEBREAKS if rules.tiebreak else "It is shared here."
    else:
        headers = ["First place", f"Top {'three' if places == 3 else places}", "Expected points"]
        cells = [
            [
                first_place(odds, number),
                _top_places(odds, number, places),
                f"{rows[number]['expected_points']:,.2f}",
            ]
            for number in shown
        ]
        footnote = "Players who tie share their places."
        if codes := followed(rules):
            footnote = f"Ties go by {', '.join(codes)}, and then are shared."
    if len(shown) > most:
        footnote += f" These are the likeliest {most} of {len(shown):,}."
    has_points = odds.reaches is None and "points" in rows[0]
    return Table(
        ["Player", "Points" if has_points else "Rating", *headers],
        [
            [
                rows[number]["name"],
                f"{rows[number]['points']:.1f}" if has_points else show(rows[number]["rating"]),
                *more,
            ]
            for number, more in zip(shown[:most], cells, strict=False)
        ],
        footnote=footnote,
    )


def stage(number: int, rounds: int) -> str:
    """A knockout's round, by name."""
    left = rounds - number
    return "Winner" if left < 0 else ["Final", "Semi-final"][left] if left < 2 else f"Last {2 << left}"


def places_plot(subject: str, rows: Sequence[Row], rules: Rules, odds: Odds) -> Plot:
    shown = likeliest_first(odds)
    if odds.reaches is None:
        places = min(len(rows), _MOST_PLACES) if len(rows) <= _MOST_ROWS else 10
        headings, chances = [str(place + 1) for place in range(places)], odds.places[:, :places].tolist()
        name, what, across = "places", "the chance of each place", "Final place"
        if len(rows) <= _MOST_ROWS:
            shown.sort(key=lambda number: -odds.places[number].cumsum().sum())
    else:
        rounds, shown = (
            _open_rounds(odds)[-_MOST_ROUNDS:],
            [number for number in shown if not odds.is_out[number]],
        )
        headings = [*(stage(number + 1, rules.rounds) for number in rounds), "Winner"]
        chances = [[*odds.reaches[number, rounds], odds.first[number]] for number in range(len(rows))]
        name, what, across = "rounds", "the chance of reaching each round", ""
    series = [
        Series(cut(rows[number]["name"]), "points", headings, chances[number])
        for number in shown[:_MOST_ROWS]
    ]
    among = f" The {_MOST_ROWS} favourites of {len(shown):,}." if len(shown) > _MOST_ROWS else ""
    sample = f"In per cent; blank is under 0.5.{among} {method(odds)}"
    return Plot(name, f"{subject}: {what}", across, "", series, sample=sample, style="grid")


def race_plot(event: str, rows: Sequence[Row], by_round: Sequence[Odds]) -> Plot:
    """The likeliest winner, and those whose chances were ever highest."""
    odds, first_by_round = by_round[-1], np.array([then.first for then in by_round]).T
    order = likeliest_first(odds)
    best = sorted(order, key=lambda number: -max(first_by_round[number].max(), 3 * odds.first[number]))[
        :_MOST_LINES
    ]
    series = [
        Series(
            cut(rows[number]["name"]) + ("" if odds.is_out[number] else f" ({first_place(odds, number)})"),
            "line",
            range(first_by_round.shape[1]),
            first_by_round[number].tolist(),
        )
        for number in order
        if number in best
    ]
    among = f"The {_MOST_LINES} main contenders of {len(rows):,} players. " if len(rows) > _MOST_LINES else ""
    sample = f"{among}Each round's odds use no later result. Simulated by chessq."
    return Plot(
        "odds",
        f"{event}: the odds, round by round",
        "After round",
        "Chance of first place",
        series,
        sample=sample,
        style="race",
    )


def _open_rounds(odds: Odds) -> list[int]:
    """A knockout's rounds, from 0, that someone who is still in has yet to reach."""
    assert odds.reaches is not None
    return [number for number, chances in enumerate(odds.reaches[~odds.is_out].T) if chances.min() < 1]


def method(odds: Odds) -> str:
    return f"Simulated {odds.trials:,} times by chessq." if odds.trials else "Worked out by chessq."


def short(chance: float) -> str:
    return percent(chance, 0).replace("under ", "<").replace("over ", ">")


def cut(name: str, most: int = 26) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"
