"""`chessq rate`."""

from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from ...warehouse.filters import Filters
from .. import options
from ..inputs import Roster, games_to_read
from ..output import Target
from ..sections.model import Section
from ..text import tell

_MAX_K = 700  # FIDE's limit on K times the games of a period
_TOP, _TOP_OF_PAGE = 100, 1000

Start = Annotated[
    int | None,
    typer.Option(
        min=100, max=3000, metavar="RATING", help="Where all start in a pool with no ratings. [default: 1500]"
    ),
]
ResultsOnly = Annotated[
    bool, typer.Option("--results-only", help="Use no listed rating after a player's first game.")
]

app = typer.Typer()


@app.command()
@options.with_filters
def rate(
    paths: options.Paths = None,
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
    start: Start = None,
    results_only: ResultsOnly = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show this player's history, by name, FIDE id or `me`.")
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The heading of the list.")] = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="How many to list. JSON and CSV hold everyone. [default: 100, or 1000 on a page]",
        ),
    ] = None,
    inactive: Annotated[
        bool, typer.Option("--inactive", help="Also list those with no game for a year.")
    ] = False,
    min_games: Annotated[
        int,
        typer.Option(min=0, metavar="N", help="List only those with this many games.", show_default=False),
    ] = 0,
    members: Annotated[bool, typer.Option("--members", help="List only the people of the roster.")] = False,
    kind: options.ListFormat = None,
    output: options.Output = None,
    filters: Filters = options.NO_FILTERS,
    columns: options.Columns = None,
    roster: Roster = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Make a rating list from the games.

    \b
    chessq rate club.csv --start 800 --title "Junior club" --output list.html
    chessq rate --system elo --k 20 --period week --output list.csv
    chessq rate club.csv --roster members.csv --members --min-games 10
    chessq rate --player carlsen
    """
    from ...warehouse.query.ratings import Rules
    from ..sections.check import pointer_to_check
    from ..sections.ratings.ranking import Entry
    from ..sections.ratings.rating_list import Layout
    from ..sections.ratings.report import build

    if k is not None and system == "glicko2":
        raise typer.BadParameter("Glicko-2 has no K. Leave it out, or use --system elo.", param_hint="--k")
    if k is not None and not 0 < k <= _MAX_K:
        raise typer.BadParameter(f"give a number above 0 and up to {_MAX_K}, such as 20.", param_hint="--k")
    rules = Rules(system or ("glicko2" if k is None else "elo"), period, k, start, results_only)
    target = Target(output, db, kind, options.Lists)
    is_page = target.format in ("html", "markdown")
    layout = Layout(
        top or (_TOP_OF_PAGE if is_page else _TOP), title, Entry(inactive, min_games, members), is_page
    )
    source = games_to_read(paths, target, filters.pool, columns, roster=roster, needs_ratings=False)
    with source as (connection, is_complete):
        sections = build(connection, filters, rules, player, layout, every_pool=target.is_data)
        has_games = emit(target, sections, title or ("Ratings from results" if player else "Rating list"))
        tell(*pointer_to_check(connection, paths))
    raise typer.Exit(0 if is_complete and has_games else 1)


def emit(target: Target, sections: Sequence[Section], title: str) -> bool:
    """Whether there were games. If not, CSV has no place for the reason, and a file would hide it."""
    target.emit(sections, title=title)
    has_games = any(section.pool is not None for section in sections)
    if not has_games and (target.path is not None or target.format == "csv"):
        reasons = sections[0].data["left_out"]
        tell(sections[0].sentence, *(f"Left out: {row['games']:,} {row['reason']}." for row in reasons))
    return has_games
