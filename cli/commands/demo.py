"""`chessq demo`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...warehouse.file.text import nameable
from .. import options
from ..output import Target
from ..sections.model import Section
from ..text import tell
from .report import TITLE, By

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

TABLE = Path(__file__).parents[1] / "demo" / "lichess_db_broadcast_2023.parquet"
_REAL = (
    "These are the tournament games that Lichess broadcast in January and February 2023. They come from "
    "database.lichess.org, under the licence CC BY-SA 4.0 (creativecommons.org/licenses/by-sa/4.0). Keep "
    "that credit if you pass them on."
)
_SIMULATED = (
    "No real game is among these. Players with hidden strengths met in random pairings, with 35 "
    "rating points for White's move, and their ratings moved by Elo's update after each round."
)

app = typer.Typer()


@app.command()
def demo(
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, metavar="N", help="Simulate the games. Each N gives others."),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the games to this .csv or .parquet file, for `import`."),
    ] = None,
    kind: options.DocumentFormat = None,
    output: options.Output = None,
    by: By = None,
    figures: options.Figures = None,
    figure_format: options.FigureFormat = None,
    db: options.UnusedDb = options.DEFAULT_DB,
) -> None:
    """Run the whole report on two months of real games, offline. The warehouse is left alone.

    \b
    chessq demo
    chessq demo --save games.csv
    chessq demo --seed 1
    """
    from ...warehouse.filters import Filters
    from ..sections.report.whole import build

    target = Target(output, db, kind).with_figures(figures, figure_format)
    if save and save.suffix.lower() not in (".csv", ".parquet"):
        raise typer.BadParameter("end the name in .csv or .parquet.", param_hint="--save")
    table = save and Target(save, db, None, Literal["csv", "parquet"])
    target.protect([save] if save else [])
    heading = Section(
        *(("Real games", _REAL) if seed is None else ("Simulated games", _SIMULATED)),
        data={"simulated": seed is not None, "seed": seed},
    )
    with _games(seed, target) as connection:
        if table:
            _save(connection, table)
            tell(f"Wrote the games to {save}. {heading.sentence}")
            if not (kind or output or by or figures):
                return
        sections = build(connection, Filters(), by=by or [])
    target.emit([heading, *sections], title=TITLE)


@contextmanager
def _games(seed: int | None, target: Target) -> "Iterator[Connection]":
    from ...warehouse.query.simulation import simulated
    from ..inputs import games_to_read

    if seed is None:
        with games_to_read([str(TABLE)], target, None, None) as (connection, _):
            yield connection
    else:
        with simulated(seed) as connection:
            yield connection


def _save(connection: "Connection", table: Target) -> None:
    from ...warehouse.file.definitions import read_sql
    from ...warehouse.query.adhoc import export

    with table.draft() as draft, nameable(draft) as path:
        export(connection, connection.sql(read_sql("demo/saved_games")), table.format, path)
