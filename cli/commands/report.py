"""`chessq report`."""

from enum import StrEnum
from typing import Annotated

import typer

from ...warehouse.filters import Filters
from .. import options
from ..inputs import Roster, games_to_read
from ..output import Target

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
    figures: options.Figures = None,
    figure_format: options.FigureFormat = None,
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

    target = Target(output, db, kind).with_figures(figures, figure_format)
    is_brief = bool(players) and target.format == "table" and not (full or figures)
    with games_to_read(paths, target, filters.pool, columns, roster=roster) as (connection, is_complete):
        sections = build(connection, filters, players or [], by or [], with_paper=paper, is_brief=is_brief)
    target.emit(sections, title="Results against ratings" if players else TITLE)
    raise typer.Exit(0 if is_complete else 1)
