"""`chessq crawl` and its sites."""

import os
import re
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from ...crawler.errors import SiteError
from ..options import DEFAULT_DB, PLAIN_HELP, Db
from ..text import tell

if TYPE_CHECKING:
    from ...crawler.batch import Batch, Positions
    from ...crawler.http.client import Client, Site
    from ...warehouse.load.writer import Writer
    from ..progress import Display

PAPER_GAMES = 7500
PAPER_PLAYERS = [1503014, 4100018, 2020009, 13300474]  # Carlsen, Kasparov, Caruana, Aronian
_OTHER_SOURCES = (
    "Other ways to real games: `chessq crawl broadcasts` (openly licensed, with FIDE ratings), "
    "`chessq crawl twic`, `chessq crawl lichess USER`, `chessq crawl chesscom USER`, or `chessq import FILE`."
)


class _Sites(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """With no site named, the site is chesstempo. Options may stand before the site's name."""
        named = next((index for index, argument in enumerate(args) if argument in self.commands), None)
        if named is not None:
            args = [args[named], *args[:named], *args[named + 1 :]]
        elif not ctx.resilient_parsing and (
            not args or (args[0].startswith("-") and args[0] not in ("-h", "--help"))
        ):
            args = ["chesstempo", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(name="crawl", cls=_Sites, **PLAIN_HELP)


@app.callback()
def _sites() -> None:
    """Fetch games from a site. With no site named: the paper's sample, from chesstempo.

    \b
    chessq crawl
    chessq crawl broadcasts
    """


def _user_names(names: list[str]) -> list[str]:
    if not all(re.fullmatch(r"[A-Za-z0-9_-]{1,50}", name) for name in names):
        raise typer.BadParameter("a user name has only letters, digits, _ and -.")
    return names


BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="One origin to ask in place of the site's.")]
Delay = Annotated[
    float | None,
    typer.Option(min=0, max=3600, metavar="SECONDS", help="Between requests. [default: the site's own]"),
]
Latest = Annotated[int, typer.Option(min=1, metavar="N", help="How many of the newest to fetch.")]
Everything = Annotated[bool, typer.Option("--all", help="Fetch all there are.")]
Users = Annotated[list[str], typer.Argument(metavar="USER...", callback=_user_names, help="User names.")]


@app.command()
def chesstempo(
    player: Annotated[
        list[int] | None,
        typer.Option(min=1, metavar="FIDE_ID", help="[default: Carlsen, Kasparov, Caruana, Aronian]"),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many, shared between the players.")
    ] = PAPER_GAMES,
    ids: Annotated[
        str | None, typer.Option(metavar="FIRST-LAST", help="Read single games' pages instead.")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Go on without being asked about the terms.")
    ] = False,
    base_url: BaseUrl = None,
    delay: Delay = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Players' games from chesstempo.com, newest first.

    \b
    chessq crawl chesstempo --player 1503014 --games 500
    """
    id_range = _id_range(ids, player) if ids is not None else None
    _ask_about_terms(yes)
    from ...crawler.sites import chesstempo as lists
    from ...crawler.sites import chesstempo_pages as pages

    crawl = partial(lists.crawl, players=player or PAPER_PLAYERS, games=games)
    try:
        _run(lists.SITE, partial(pages.crawl, ids=id_range) if id_range else crawl, db, base_url, delay)
    except SiteError as error:
        raise SiteError(*error.args, _OTHER_SOURCES) from error


@app.command()
def broadcasts(
    latest: Latest = 3,
    everything: Everything = False,
    base_url: BaseUrl = None,
    delay: Delay = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Months of tournament games with FIDE ratings, from Lichess (CC BY-SA 4.0).

    \b
    chessq crawl broadcasts --latest 12
    """
    from ...crawler.sites.broadcasts import SITE, crawl

    _run(SITE, partial(crawl, latest=None if everything else latest), db, base_url, delay)


@app.command()
def twic(
    latest: Latest = 4,
    everything: Everything = False,
    base_url: BaseUrl = None,
    delay: Delay = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Weekly issues of The Week in Chess (free for personal use only).

    \b
    chessq crawl twic --latest 8
    """
    from ...crawler.sites.twic import SITE, crawl

    _run(SITE, partial(crawl, latest=None if everything else latest), db, base_url, delay)


@app.command()
def lichess(users: Users, base_url: BaseUrl = None, delay: Delay = None, db: Db = DEFAULT_DB) -> None:
    """Players' own games on Lichess. LICHESS_TOKEN, if set, makes it faster.

    \b
    chessq crawl lichess YOUR_NAME
    """
    from ...crawler.sites.accounts import crawl_each
    from ...crawler.sites.lichess import SITE, crawl

    token = os.environ.get("LICHESS_TOKEN", "").strip()
    _run(SITE, partial(crawl_each, crawl, users=users), db, base_url, delay, token)


@app.command()
def chesscom(users: Users, base_url: BaseUrl = None, delay: Delay = None, db: Db = DEFAULT_DB) -> None:
    """Players' own games on Chess.com, which wants your address in CHESSQ_CONTACT.

    \b
    CHESSQ_CONTACT=you@example.com chessq crawl chesscom YOUR_NAME
    """
    from ...crawler.sites.accounts import crawl_each
    from ...crawler.sites.chesscom import SITE, crawl

    _run(SITE, partial(crawl_each, crawl, users=users), db, base_url, delay)


def _id_range(ids: str, players: list[int] | None) -> range:
    bounds = re.fullmatch(r"([0-9]{1,12})(?:\s*-\s*([0-9]{1,12}))?", ids.strip())
    found = range(int(bounds[1]), int(bounds[2] or bounds[1]) + 1) if bounds else None
    if not found or players:
        raise typer.BadParameter(
            "write FIRST-LAST, as in 100-120, and leave out --player.", param_hint="--ids"
        )
    return found


def _ask_about_terms(yes: bool) -> None:
    tell(
        "chesstempo's terms (chesstempo.com/tos) reportedly forbid bulk download and "
        "scraping without permission, "
        "and its lists of games may be retired. `chessq crawl broadcasts` is an openly licensed alternative."
    )
    try:
        agreed = yes or typer.confirm("Crawl chesstempo anyway?", err=True)
    except typer.Abort:
        agreed = False
        tell("")
    if not agreed:
        raise SiteError("Nothing was fetched. In a script, --yes answers this question.")


def _run(
    site: "Site",
    crawl: "Callable[[Client, Positions], AsyncIterator[Batch]]",
    db: Path,
    base_url: str | None,
    delay: float | None,
    token: str = "",
) -> None:
    import asyncio

    from ...crawler.http.client import Client
    from ...crawler.pgn.reader import warm_up
    from ..storing import store

    async def fill(writer: "Writer", display: "Display") -> None:
        warm_up()
        async with Client(site, display, base_url, delay, token) as client:
            async for batch in crawl(client, writer.positions):
                writer.put(batch)

    _, is_complete = store(db, lambda writer, display: asyncio.run(fill(writer, display)), patient=True)
    raise typer.Exit(0 if is_complete else 1)
