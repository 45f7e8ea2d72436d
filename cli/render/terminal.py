"""Renders sections for a terminal, a pipe or a text file."""

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from ..sections.model import Section, Table, detailed
from ..text import harmless
from .plots import as_characters

_PROSE_WIDTH = 100


def as_text(sections: Sequence[Section], for_file: bool = False) -> str:
    console = Console(file=io.StringIO(), width=80) if for_file else Console()
    prose_width = min(console.width, _PROSE_WIDTH)
    with console.capture() as capture:
        for section in detailed(sections):
            if section.title:
                console.print(Text(harmless(section.title), "bold cyan"))
            if section.sentence:
                console.print(Text("\n\n".join(map(harmless, section.paragraphs))), width=prose_width)
            if section.table:
                if section.sentence:
                    console.print()
                for table in _fitted(section.table, console.width):
                    console.print(_table(table))
                if section.table.footnote:
                    console.print(Text(harmless(section.table.footnote), "dim"), width=prose_width)
            for plot in section.plots:
                if plot.in_terminal:
                    console.print()
                    console.print(as_characters(plot, console.width))
                    if plot.sample:
                        console.print(Text(harmless(f"({plot.sample})"), "dim"))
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
