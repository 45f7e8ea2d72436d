"""`chessq backtest`."""

from typing import Annotated, Literal

import typer

from ...warehouse.filters import Filters
from .. import options
from ..inputs import Roster, games_to_read
from ..output import Target
from .rate import ResultsOnly, Start, emit

app = typer.Typer()


@app.command()
@options.with_filters
def backtest(
    paths: options.Paths = None,
    period: Annotated[
        Literal["day", "week", "month"], typer.Option(help="How often the replayed ratings are updated.")
    ] = "month",
    start: Start = None,
    results_only: ResultsOnly = False,
    kind: options.ListFormat = None,
    output: options.Output = None,
    filters: Filters = options.NO_FILTERS,
    columns: options.Columns = None,
    roster: Roster = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Say which forecaster or rating system would have predicted best.

    \b
    chessq backtest
    chessq backtest club.csv --period week
    """
    from ...warehouse.query.ratings import Rules
    from ..sections.ratings.backtest import build

    target = Target(output, db, kind, options.Lists)
    source = games_to_read(paths, target, filters.pool, columns, roster=roster, needs_ratings=False)
    with source as (connection, is_complete):
        rules = Rules("elo", period, start=start, results_only=results_only)
        sections = build(connection, filters, rules, every_pool=target.is_data)
    has_games = emit(target, sections, "Which forecaster predicts best")
    raise typer.Exit(0 if is_complete and has_games else 1)
