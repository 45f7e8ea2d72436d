"""`chessq report` and `chessq demo`."""

from collections.abc import Sequence
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from .. import options
from ..output import check_target, emit
from ..sections.model import Section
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
    from ...warehouse.database import reading
    from ...warehouse.query.statistics import Filters
    from ..sections.report import build

    check_target(output, [db])
    is_complete = True
    with ExitStack() as stack:
        if paths:
            from .importing import load

            db = Path(stack.enter_context(TemporaryDirectory(prefix="chessq-")), "report.duckdb")
            totals, is_complete = load(paths, db, pool, columns, is_scratch=True, output=output)
            if not is_complete and not totals.read:
                raise typer.Exit(1)
        with reading(db) as connection:
            check_target(output, [], connection)
            sections = build(connection, Filters(pool, since, until, min_rating, max_rating), player, by)
    _publish(sections, kind, output, figures)
    raise typer.Exit(0 if is_complete else 1)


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

    check_target(output, [db])
    heading = Section(
        "Simulated games",
        "No real game is in this report. Players with hidden strengths met in random pairings, with 35 "
        "points for White's move, and their ratings moved by Elo's update after each round.",
        data={"simulated": True, "seed": seed},
    )
    with simulated(seed) as connection:
        sections = build(connection, Filters(), None, by)
    _publish([heading, *sections], kind, output, figures)


def _publish(sections: Sequence[Section], kind: str, output: Path | None, figures: Path | None) -> None:
    if figures:
        from ..render.figures import write_figures

        tell(f"Wrote {counted(write_figures(sections, figures), 'figure')} to {figures}.")
    emit(sections, kind, output)
