"""`chessq rate`."""

from typing import Annotated, Literal

import typer

from .. import options
from ..output import Target

_MAX_K = 700  # FIDE's limit on K times the games of a period

app = typer.Typer()


@app.command()
def rate(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Rate from these files alone, and store nothing."),
    ] = None,
    system: Annotated[
        Literal["glicko2", "elo"] | None,
        typer.Option(help="The rating system. [default: glicko2, or elo with --k]"),
    ] = None,
    k: Annotated[
        float | None,
        typer.Option(
            "--k", metavar="K", help="The most that one game moves an Elo rating. [default: FIDE's]"
        ),
    ] = None,
    period: Annotated[
        Literal["day", "week", "month"], typer.Option(help="How often the ratings are updated.")
    ] = "month",
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show this player's history, by name or FIDE id.")
    ] = None,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many to list. JSON and CSV hold everyone.")
    ] = 100,
    kind: options.ListFormat = None,
    output: options.Output = None,
    pool: options.Pool = None,
    since: options.Since = None,
    until: options.Until = None,
    min_rating: options.MinRating = None,
    max_rating: options.MaxRating = None,
    speed: options.Speed = None,
    event: options.Event = None,
    columns: options.Columns = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Make a rating list from the results alone.

    \b
    chessq rate club.csv
    chessq rate --system elo --k 20 --period week --output list.csv
    chessq rate --player carlsen
    """
    from ...warehouse.query.ratings import Rules
    from ...warehouse.query.statistics import Filters
    from ..inputs import games_to_read
    from ..sections.ratings.rating_list import build

    if k is not None and system == "glicko2":
        raise typer.BadParameter("Glicko-2 has no K. Leave it out, or use --system elo.", param_hint="--k")
    if k is not None and not 0 < k <= _MAX_K:
        raise typer.BadParameter(f"give a number above 0 and up to {_MAX_K}, such as 20.", param_hint="--k")
    rules = Rules(system or ("glicko2" if k is None else "elo"), period, k)
    target = Target(output, db, kind, options.Lists)
    filters = Filters(pool, since, until, min_rating, max_rating, speed, event)
    with games_to_read(paths, db, target, pool, columns) as (connection, is_complete):
        sections = build(connection, filters, rules, player, top, every_pool=target.is_data)
    target.emit(sections, title="Ratings from results")
    raise typer.Exit(0 if is_complete and any(section.records for section in sections) else 1)
