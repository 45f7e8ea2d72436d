"""Draws plots with characters. Marks are letters and lines are dots, so they differ without colour."""

import math
from collections.abc import Callable
from datetime import date
from itertools import count, pairwise
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ..sections.model import Plot
from ..text import harmless

_WIDTH, _ROWS, _NAME_WIDTH = 78, 14, 26
_BLANK = "\u2800"

Ticks = list[tuple[float, str]]


def as_characters(plot: Plot, width: int) -> Text:
    width = max(min(width, _WIDTH), 36)
    lines = _named_rows(plot, width) if plot.has_names else _canvas(plot, width)
    text = Text("\n".join(lines))
    text.highlight_regex("[\u2801-\u28ff]+", "bold red")
    return text


def _number(value: Any) -> float:
    return value.toordinal() if isinstance(value, date) else float(value)


def _round_ticks(low: float, high: float, most: int) -> Ticks:
    """Round numbers, evenly spaced, from at or below `low` to at or above `high`."""
    if math.isclose(low, high, abs_tol=1e-9):
        margin = 1 if abs(low) > 10 else 0.1
        low, high = low - margin, high + margin
    smallest = math.floor(math.log10((high - low) / most))
    steps = (size * 10.0**power for power in count(smallest) for size in (1, 2, 2.5, 5))
    for step in steps:
        first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
        if last - first <= most:
            digits = len(f"{step:.10f}".rstrip("0").partition(".")[2])
            return [(index * step, f"{index * step:.{digits}f}") for index in range(first, last + 1)]
    raise AssertionError


def _date_ticks(low: float, high: float) -> Ticks:
    """New years, or else the first days of months, or else days."""
    days = [date.fromordinal(day) for day in range(int(low), int(high) + 1)]
    choices = [
        ([day for day in days if (day.month, day.day) == (1, 1)], 4),
        ([day for day in days if day.day == 1], 7),
    ]
    chosen, length = next((choice for choice in choices if len(choice[0]) >= 3), (days, 10))
    return [(day.toordinal(), day.isoformat()[:length]) for day in chosen[:: math.ceil(len(chosen) / 6)]]


def _axis(ticks: Ticks, place: Callable[[float], int], columns: int) -> list[str]:
    """The axis and its labels. A label that would touch the one before it is left out."""
    rule, labels = ["─"] * columns, ""
    for value, label in ticks:
        start = min(max(place(value) - len(label) // 2, 0), columns - len(label))
        if 0 <= place(value) < columns and (not labels or start > len(labels)):
            rule[place(value)] = "┬"
            labels = labels.ljust(start) + label
    return ["".join(rule), labels]


def _values(plot: Plot) -> list[float]:
    values = [y for series in plot.series for y in series.y]
    values += [y for series in plot.series for side in series.bounds or () for y in side]
    return values + ([plot.level[1]] if plot.level else [])


def _canvas(plot: Plot, width: int) -> list[str]:
    from plotille import Canvas

    y_ticks = _round_ticks(min(values := _values(plot)), max(values), 5)
    rows_per_tick = round(_ROWS / (len(y_ticks) - 1))
    rows = rows_per_tick * (len(y_ticks) - 1) + 1
    bottom, top = y_ticks[0][0], y_ticks[-1][0]
    half_row = (top - bottom) / (rows - 1) / 2
    margin = max(len(label) for _, label in y_ticks) + 1
    columns = width - margin - 1

    xs = [[_number(x) for x in series.x] for series in plot.series]
    left, right = min(map(min, xs)), max(map(max, xs))
    left, right = (left - 1, right + 1) if left == right else (left, right)
    half_column = (right - left) / (columns - 1) / 2
    canvas = Canvas(columns, rows, left - half_column, bottom - half_row, right + half_column, top + half_row)

    def place(x: float) -> int:
        return round((x - left) / (right - left) * (columns - 1))

    def row_of(y: float) -> int:
        return round((top - y) / (top - bottom) * (rows - 1))

    paths = [list(zip(x, series.y, strict=True)) for x, series in zip(xs, plot.series, strict=True)]
    lines = [path for path, series in zip(paths, plot.series, strict=True) if series.kind == "line"]
    for path in lines:
        for start, end in pairwise(path * 2 if len(path) == 1 else path):
            canvas.line(*start, *end)
    cells = [[" "] * columns for _ in range(rows)]
    if plot.level:
        cells[row_of(plot.level[1])] = ["╌"] * columns
    for path, series in zip(paths, plot.series, strict=True):
        if series.kind == "points":
            for (x, _), low, high in zip(path, *series.bounds, strict=True) if series.bounds else ():
                for row in range(row_of(high), row_of(low) + 1):
                    cells[row][place(x)] = "│"
            for x, y in path:
                cells[row_of(y)][place(x)] = "o"

    drawn = [harmless(plot.y_label)]
    for row, (dots, marks) in enumerate(zip(canvas.plot("\n").split("\n"), cells, strict=True)):
        tick, between = divmod(rows - 1 - row, rows_per_tick)
        edge = " " * margin + "│" if between else f"{y_ticks[tick][1]} ┤".rjust(margin + 1)
        # A cloud of marks would hide a line, but a line must not hide a mark that has its own interval.
        keep_marks = any(series.bounds for series in plot.series)
        drawn.append(
            edge
            + "".join(
                mark if dot == _BLANK or (keep_marks and mark == "o") else dot
                for dot, mark in zip(dots, marks, strict=True)
            )
        )
    if isinstance(plot.series[0].x[0], date):
        x_ticks = _date_ticks(left, right)
    else:
        x_ticks = _round_ticks(left, right, 8)
        if all(x.is_integer() for path in xs for x in path):
            x_ticks = [(x, f"{x:.0f}") for x, _ in x_ticks if round(x, 6).is_integer()]
    rule, labels = _axis(x_ticks, place, columns)
    indent = " " * (margin + 1)
    drawn += [" " * margin + "└" + rule, indent + labels, indent + harmless(plot.x_label).center(columns)]
    return drawn + _key(plot, "╌╌")


def _named_rows(plot: Plot, width: int) -> list[str]:
    """One row for each name: its value as a mark, with a bar across its interval."""
    (series,) = plot.series
    names = [harmless(name) for name in series.x]
    margin = min(max(map(cell_len, names)), _NAME_WIDTH, width // 3)
    columns = width - margin - 2
    ticks = _round_ticks(min(values := _values(plot)), max(values), 6)

    def place(value: float) -> int:
        return round((value - ticks[0][0]) / (ticks[-1][0] - ticks[0][0]) * (columns - 1))

    drawn = []
    lows, highs = series.bounds or (series.y, series.y)
    for name, value, low, high in zip(names, series.y, lows, highs, strict=True):
        cells = ["─" if place(low) <= index <= place(high) else " " for index in range(columns)]
        if plot.level:
            cells[place(plot.level[1])] = "┼" if cells[place(plot.level[1])] == "─" else "╎"
        cells[place(value)] = "o"
        drawn.append(f"{set_cell_size(name, margin)}  {''.join(cells)}")
    footer = [*_axis(ticks, place, columns), harmless(plot.y_label).center(columns)]
    return drawn + [" " * (margin + 2) + line for line in footer] + _key(plot, "╎")


def _key(plot: Plot, level_mark: str) -> list[str]:
    entries = [f"{'o' if series.kind == 'points' else '⠒⠒'} {series.label}" for series in plot.series]
    entries += [f"{level_mark} {plot.level[0]}"] if plot.level else []
    return [harmless("   ".join(entries))] if len(entries) > 1 else []
