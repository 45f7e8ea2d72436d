"""Renders sections as Markdown, with GitHub's tables."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from rich.cells import cell_len

from ..sections.model import COMMAND, Plot, Section, Table, detailed
from ..text import harmless
from .plots import as_characters

# What could start emphasis, a link, a tag, an entity, a cell, a formula, a list or a heading.
_MARKUP = re.compile(r"[\\`*<>&|~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])|^[-+=](?!\d)|(?<!\S)#|:(?=//)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def as_markdown(sections: Sequence[Section], title: str) -> str:
    blocks = [f"# {_escaped(title)}"] if title else []
    for section in detailed(sections):
        if section.title:
            blocks.append(f"## {_escaped(section.title)}")
        blocks += map(_prose, section.paragraphs)
        if section.table:
            blocks.append(_table(section.table))
            blocks += [_prose(section.table.footnote)] if section.table.footnote else []
        blocks += [_figure(plot) for plot in section.plots if plot.link or plot.in_terminal]
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", harmless(text)))


def _prose(text: str) -> str:
    """Commands stay in their backticks, and all else is escaped."""
    parts = COMMAND.split(text.strip())
    return "".join(f"`{part}`" if index % 2 else _escaped(part) for index, part in enumerate(parts))


def _table(table: Table) -> str:
    rows = [[_escaped(cell) for cell in row] for row in [table.headers, *table.rows]]
    widths = [max(3, *map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    is_text = [index in table.text_columns for index in range(len(widths))]
    rows.insert(
        1, ["-" * (width - 1) + ("-" if text else ":") for width, text in zip(widths, is_text, strict=True)]
    )

    def padded(cell: str, width: int, text: bool) -> str:
        padding = " " * (width - cell_len(cell))
        return cell + padding if text else padding + cell

    return "\n".join(f"| {' | '.join(map(padded, row, widths, is_text))} |" for row in rows)


def _figure(plot: Plot) -> str:
    """Its file, or else a drawing in indented code, which has no fence that a name could close."""
    caption = _escaped(f"{plot.heading} ({plot.sample})" if plot.sample else plot.heading)
    if plot.link:
        label = caption.replace("[", "(").replace("]", ")")
        return f"{'' if plot.link.endswith('.pdf') else '!'}[{label}]({quote(plot.link)})"
    drawing = "\n".join(f"    {line}".rstrip() for line in as_characters(plot, 78).plain.split("\n"))
    return f"{caption}\n\n{drawing}"
