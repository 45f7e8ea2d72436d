"""A report is a list of sections. Each renderer takes that list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from ...warehouse import Row

COMMAND = re.compile(r"`((?:chessq |--)[\w .-]+)`")  # as a sentence quotes one


@dataclass
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)  # the others hold numbers, and are set flush right
    footnote: str = ""
    wide: bool = False  # if it does not fit, each row is set out on its own
    key_columns: int = 0  # if it does not fit, it is cut into parts that each repeat so many first columns


@dataclass
class Series:
    label: str
    kind: Literal["points", "line", "bars"]  # a terminal draws no bars
    x: Sequence[float] | Sequence[date] | Sequence[str]  # names are set down the side, one to a row
    y: Sequence[float]
    bounds: tuple[Sequence[float], Sequence[float]] | None = None  # an interval around each y


@dataclass(eq=False)
class Plot:
    name: str  # of its file
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    in_terminal: bool = False
    level: tuple[str, float] | None = None  # a named value of y to compare with, drawn as a straight line
    sample: str = ""  # what it rests on, such as "489 dots from 6,692 games"
    number: int | None = None
    # For chances. A race has a line for each player, and a grid a row, with a cell under each name in `x`.
    # Stakes are a grid whose rows, after the first, come in threes.
    style: Literal["plain", "race", "grid", "stakes"] = "plain"
    link: str = ""  # to its file from the document, once one is written

    @property
    def heading(self) -> str:
        return self.title if self.number is None else f"Figure {self.number}. {self.title}"

    @property
    def has_names(self) -> bool:
        return isinstance(self.series[0].x[0], str)


@dataclass
class Section:
    title: str
    sentence: str = ""  # a blank line in it starts a new paragraph, and `backticks` mark a command
    table: Table | None = None
    plots: Sequence[Plot] = ()
    pool: str | None = None  # None if it speaks of the whole report
    data: Row = field(default_factory=dict)  # what JSON gives for it, under the views' own names
    records: Sequence[Row] = ()  # what CSV gives for it
    shown: bool | None = None  # to readers; None leaves that to `detailed`. JSON and CSV hold every section
    advice: str = ""  # on options. Only a terminal shows it, since a document is for others to read
    reloads: int | None = None  # the seconds after which a page that holds it loads itself again

    @property
    def paragraphs(self) -> list[str]:
        return self.sentence.split("\n\n") if self.sentence else []


def detailed(sections: Sequence[Section]) -> list[Section]:
    """The sections to read: as a rule, those of the whole report and of the first pool, the largest."""
    first = next((section.pool for section in sections if section.pool is not None), None)
    return [
        section
        for section in sections
        if (section.pool in (None, first) if section.shown is None else section.shown)
    ]


def column(rows: Sequence[Row], name: str) -> list[Any]:
    return [row[name] for row in rows]


def of_pool(results: dict[str, list[Row]], pool: str) -> dict[str, list[Row]]:
    """Each view's rows for one pool, without the columns that no reader needs."""
    return {
        view: [
            {name: value for name, value in row.items() if name not in ("pool", "error_matrices")}
            for row in rows
            if row["pool"] == pool
        ]
        for view, rows in results.items()
    }
