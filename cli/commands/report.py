"""`chessq report`."""

import os
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...warehouse.filters import Filters
from .. import options
from ..inputs import Roster, games_to_read
from ..output import Target
from ..sections.model import Section, detailed
from ..text import counted, tell

TITLE = "How well do Elo ratings predict chess results?"


class Slice(StrEnum):
    YEAR = "year"
    MONTH = "month"
    RATING = "rating"
    SPEED = "speed"
    OPENING = "opening"


By = Annotated[
    list[Slice] | None,
    typer.Option(metavar="WHAT", help="Add the fit by year, month, rating, speed or opening. Repeatable."),
]
Figures = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Also write the figures here, one file each.")
]
FigureFormat = Annotated[
    Literal["svg", "png", "pdf"] | None, typer.Option(help="The format of those files. [default: svg]")
]

app = typer.Typer()


@app.command()
@options.with_filters
def report(
    paths: options.Paths = None,
    kind: options.DocumentFormat = None,
    output: options.Output = None,
    filters: Filters = options.NO_FILTERS,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="NAME", help="Report on this player, by name, FIDE id or `me`. Repeatable."
        ),
    ] = None,
    paper: Annotated[
        bool,
        typer.Option("--paper", help="With --player, also show the verdict on Elo and the paper's tables."),
    ] = False,
    full: Annotated[
        bool, typer.Option("--full", help="With --player, show every table in the terminal, as a page does.")
    ] = False,
    by: By = None,
    figures: Figures = None,
    figure_format: FigureFormat = None,
    columns: options.Columns = None,
    roster: Roster = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Say how well the ratings predicted the results.

    \b
    chessq report --since 2010 --by year
    chessq report --player carlsen
    chessq report my-games.csv --player me
    chessq report games.pgn --output report.html
    chessq report --output report.md --figures figures --figure-format png
    """
    from ..sections.report.whole import build

    check_figures(figures, figure_format)
    target = Target(output, db, kind)
    is_brief = bool(players) and target.format == "table" and not (full or figures)
    with games_to_read(paths, db, target, filters.pool, columns, roster=roster) as (connection, is_complete):
        sections = build(connection, filters, players or [], by or [], with_paper=paper, is_brief=is_brief)
    if figures:
        write_figures(sections, figures, figure_format or "svg", target, db)
    target.emit(sections, title="Results against ratings" if players else TITLE)
    raise typer.Exit(0 if is_complete else 1)


def check_figures(figures: Path | None, figure_format: str | None) -> None:
    if figure_format and not figures:
        raise typer.BadParameter(
            "name a folder for the figures with --figures DIR.", param_hint="--figure-format"
        )


def write_figures(sections: Sequence[Section], folder: Path, kind: str, document: Target, db: Path) -> None:
    """Those that the report shows, and the paper's for the largest pool even where it leaves them out."""
    from ..render.figures import as_image

    largest = next((section.pool for section in sections if section.pool is not None), None)
    chosen = [*detailed(sections), *(section for section in sections if section.pool == largest)]
    files = {folder / f"{plot.name}.{kind}": plot for section in chosen for plot in section.plots}
    document.protect(files)
    folder.mkdir(parents=True, exist_ok=True)
    for path, plot in files.items():
        Target(path, db, kind).write(as_image(plot, kind))
        plot.link = Path(os.path.relpath(path, document.path.parent if document.path else None)).as_posix()
    tell(f"Wrote {counted(len(files), 'figure')} to {folder}.")
