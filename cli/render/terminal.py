"""Renders sections for a terminal, a pipe or a text file."""

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from ..sections.model import Plot, Section, Table, detailed
from ..text import harmless

_PROSE_WIDTH = 100
_PLOT_COLUMNS, _PLOT_ROWS = 70, 16


def as_text(sections: Sequence[Section], for_file: bool = False) -> str:
    console = Console(file=io.StringIO(), width=80) if for_file else Console()
    with console.capture() as capture:
        for section in detailed(sections):
            if section.title:
                console.print(Text(harmless(section.title), "bold cyan"))
            if section.sentence:
                console.print(Text(harmless(section.sentence)), width=min(console.width, _PROSE_WIDTH))
            if section.table:
                for table in _fitted(section.table, console.width):
                    console.print(_table(table))
                if section.table.footnote:
                    console.print(Text(section.table.footnote, "dim"))
            for plot in section.plots:
                if plot.in_terminal:
                    console.print(_plot(plot, min(console.width - 8, _PLOT_COLUMNS)))
            console.print()
    return "\n".join(line.rstrip() for line in capture.get().splitlines()).rstrip() + "\n"


def _fitted(table: Table, width: int) -> list[Table]:
    if not table.wide or not table.rows:
        return [table]
    columns = zip(table.headers, *table.rows, strict=True)
    if sum(min(max(map(len, cells)), 24) + 2 for cells in columns) <= width:
        return [table]
    return [
        Table([f"Row {number}", ""], list(zip(table.headers, row, strict=True)), text_columns=(0, 1))
        for number, row in enumerate(table.rows, 1)
    ]


def _table(table: Table) -> RichTable:
    rendered = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(table.headers):
        justify = "left" if index in table.text_columns else "right"
        rendered.add_column(Text(harmless(header)), justify=justify, overflow="fold")
    for row in table.rows:
        rendered.add_row(*(Text(harmless(cell)) for cell in row))
    return rendered


def _plot(plot: Plot, columns: int) -> Text:
    """Points are letters and lines are dots, so that they differ without colour too."""
    from plotille import Canvas

    columns = max(columns, 20)
    widest = max(max(series.x) for series in plot.series)
    lowest = min(0.5, *(min(series.y) for series in plot.series)) // 0.25 * 0.25
    step = (1 - lowest) / _PLOT_ROWS
    canvas = Canvas(columns, _PLOT_ROWS + 1, 0, lowest - step / 2, widest * 1.001, 1 + step / 2)
    lines = [series for series in plot.series if series.kind == "line"]
    for series in lines:
        for index in range(1, len(series.x)):
            canvas.line(series.x[index - 1], series.y[index - 1], series.x[index], series.y[index])
    drawn = canvas.plot("\n").split("\n")
    for series in plot.series:
        if series.kind == "points":
            for x, y in zip(series.x, series.y, strict=True):
                canvas.point(x, y, marker="o")
    text = Text(f"{plot.y_label}\n")
    for row, (curve, points) in enumerate(zip(drawn, canvas.plot("\n").split("\n"), strict=True)):
        cells = "".join(
            point if dots == "\u2800" else dots for dots, point in zip(curve, points, strict=True)
        )
        label = f"{1 - row * step:.2f} ┤" if row % 4 == 0 else "     │"
        text.append(label + cells.replace("\u2800", " ") + "\n")
    text.append(f"     └{'─' * columns}\n      0{plot.x_label:^{columns - 7}}{widest:>6.0f}")
    text.highlight_regex("[\u2801-\u28ff]+", "bold red")
    return text
