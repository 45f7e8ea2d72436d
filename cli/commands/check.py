"""`chessq check`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from ...crawler.errors import ChessqError
from .. import options
from ..inputs import Roster, games_to_read
from ..output import Target
from ..text import counted, tell

app = typer.Typer()


@app.command()
def check(
    paths: options.Paths = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many of each kind to list. JSON and CSV hold all.")
    ] = 10,
    draft: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write a new CSV roster that joins the likely slips."),
    ] = None,
    roster: Roster = None,
    pool: options.Pool = None,
    columns: options.Columns = None,
    kind: options.ListFormat = None,
    output: options.Output = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """List what looks wrong in the games, such as a mistyped name, rating or date.

    \b
    chessq check
    chessq check --draft members.csv
    chessq check club.csv --output findings.csv
    """
    from ...warehouse.query.check import findings, games_in, roster_draft
    from ..sections import check as wording

    target = Target(output, db, kind, options.Lists)
    if draft is not None:
        _check_draft(draft)
        target.protect([draft])
    inputs = games_to_read(paths, target, pool, columns, roster=roster, needs_ratings=False)
    with inputs as (connection, is_complete):
        said = wording.sections(findings(connection, pool), games_in(connection, pool), top)
        people = roster_draft(connection, pool) if draft is not None else []
    target.emit(said, title="What looks wrong")
    if draft is not None:
        if not people:
            raise ChessqError(
                "No game names a player outside a playing site, so there is no roster to draft."
            )
        Target(draft, db, "csv").emit([wording.draft(people)])
        tell(
            f"Wrote a roster of {counted(len(people), 'player')} to {draft}, with the likely slips of "
            f"{sum(row['has_slip'] for row in people):,} of them at the top.",
            f"Look it over, and then run: {shlex.join(['chessq', 'roster', str(draft)])}",
        )
    raise typer.Exit(0 if is_complete else 1)


def _check_draft(path: Path) -> None:
    """An earlier draft may hold the user's own corrections."""
    if path.suffix.lower() != ".csv":
        raise typer.BadParameter("give a name that ends in .csv.", param_hint="--draft")
    if os.path.lexists(path):
        raise ChessqError(f"{path} exists, and --draft replaces no file. Give another name.")
