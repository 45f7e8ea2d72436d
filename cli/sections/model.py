"""A report is a list of sections. The terminal, HTML and JSON renderers each take that list."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...warehouse import Row


@dataclass
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)  # the others hold numbers, and are set flush right
    footnote: str = ""
    wide: bool = False  # if it does not fit, each row is set out on its own


@dataclass
class Series:
    label: str
    kind: Literal["points", "line"]
    x: Sequence[float]
    y: Sequence[float]
    bounds: tuple[Sequence[float], Sequence[float]] | None = None


@dataclass
class Plot:
    name: str  # of its SVG file
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    in_terminal: bool = False


@dataclass
class Section:
    title: str
    sentence: str = ""
    table: Table | None = None
    plots: Sequence[Plot] = ()
    pool: str | None = None  # None if it speaks of the whole report
    data: Row = field(default_factory=dict)  # what JSON gives for it, under the views' own names


def detailed(sections: Sequence[Section]) -> list[Section]:
    """The sections to read: those of the whole report and of the first pool, which is the largest."""
    first = next((section.pool for section in sections if section.pool is not None), None)
    return [section for section in sections if section.pool in (None, first)]


def column(rows: Sequence[Row], name: str) -> list[Any]:
    return [row[name] for row in rows]
