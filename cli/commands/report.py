"""`chessq report` and `chessq demo`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .. import options
from ..output import Target
from ..sections.model import Section, detailed
from ..text import counted, tell


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    HTML = "html"


class Slice(StrEnum):
    YEAR = "year"
    RATING = "rating"


Format = Annotated[ReportFormat, typer.Option("--format", "-f", help="The output format.")]
By = Annotated[Slice | None, typer.Option(help="Also show the fit for each year or rating band.")]
Figures = Annotated[Path | None, typer.Option(metavar="DIR", help="Also write the figures here, as SVG.")]

app = typer.Typer()


@app.command()
def report(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Report on these files alone, and store nothing."),
    ] = None,
    kind: Format = ReportFormat.TABLE,
    output: options.Output = None,
    pool: options.Pool = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="One player's games, by name or FIDE id.")
    ] = None,
    since: options.Since = None,
    until: options.Until = None,
    min_rating: options.MinRating = None,
    max_rating: options.MaxRating = None,
    speed: options.Speed = None,
    event: options.Event = None,
    by: By = None,
    figures: Figures = None,
    columns: options.Columns = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Say how well the ratings predicted the results.

    \b
    chessq report --since 2010 --by year
    chessq report games.pgn --format html --output report.html
    """
    from ...warehouse.query.statistics import Filters
    from ..inputs import games_to_read
    from ..sections.report import build

    target = Target(output, db)
    filters = Filters(pool, since, until, min_rating, max_rating, speed, event)
    with games_to_read(paths, db, target, pool, columns) as (connection, is_complete):
        sections = build(connection, filters, player, by)
    _publish(sections, kind, target, figures, db)
    raise typer.Exit(0 if is_complete else 1)


@app.command()
def demo(
    seed: Annotated[
        int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Another seed, other games.")
    ] = 1,
    kind: Format = ReportFormat.TABLE,
    output: options.Output = None,
    by: By = None,
    figures: Figures = None,
    db: options.UnusedDb = options.DEFAULT_DB,
) -> None:
    """Run the whole report on simulated games, offline. The warehouse is left alone.

    \b
    chessq demo
    """
    from ...warehouse.query.simulation import simulated
    from ...warehouse.query.statistics import Filters
    from ..sections.report import build

    target = Target(output, db)
    heading = Section(
        "Simulated games",
        "No real game is in this report. Players with hidden strengths met in random pairings, with 35 "
        "points for White's move, and their ratings moved by Elo's update after each round.",
        data={"simulated": True, "seed": seed},
    )
    with simulated(seed) as connection:
        sections = build(connection, Filters(), None, by)
    _publish([heading, *sections], kind, target, figures, db)


def _publish(sections: Sequence[Section], kind: str, target: Target, figures: Path | None, db: Path) -> None:
    if figures:
        from ..render.figures import as_svg

        figures.mkdir(parents=True, exist_ok=True)
        plots = [plot for section in detailed(sections) for plot in section.plots]
        for plot in plots:
            Target(figures / f"{plot.name}.svg", db).write(as_svg(plot))
        tell(f"Wrote {counted(len(plots), 'figure')} to {figures}.")
    target.emit(sections, kind)
