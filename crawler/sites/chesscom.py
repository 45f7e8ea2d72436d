"""A Chess.com player's own monthly archives, from the published-data API."""

import json
import re
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from ..batch import START, Batch, Position, Positions
from ..errors import NotFoundError, SiteError
from ..http.site import Site, contact
from ..pgn.reader import read_games, write_game

if TYPE_CHECKING:
    from httpx import Response

    from ..http.client import Client

SITE = Site("Chess.com", ("https://api.chess.com",), delay=0.25)


async def crawl(client: "Client", positions: Positions, user: str) -> AsyncIterator[Batch]:
    """A month is finished once a later one is listed. Until then it is asked for again, by its ETag."""
    if not contact():
        raise SiteError(
            "Chess.com wants a contact in the User-Agent: set CHESSQ_CONTACT to your e-mail address."
        )
    try:
        months = await client.fetch(f"/pub/player/{user}/games/archives", _months)
    except NotFoundError as error:
        raise NotFoundError(f"Chess.com has no user named {user}, or no longer shows their games.") from error
    if not months:
        client.watcher.say(f"Chess.com lists no games for {user}.")
    sources = {month: f"chess.com/member/{user}/{month}" for month in sorted(months)}
    wanted = {month: source for month, source in sources.items() if not positions.get(source, START).finished}
    for done, (month, source) in enumerate(wanted.items(), 1):
        etag = positions.get(source, START).version
        try:
            texts, new_etag = await client.fetch(
                months[month], _games, headers={"If-None-Match": etag} if etag else {}
            )
        except NotFoundError as error:
            client.watcher.fail(str(error))
            continue
        yield read_games(source, texts, Position(new_etag or etag, finished=month != max(months)))
        client.watcher.progress("files", done, len(wanted))


def _months(_: "Response", body: bytes) -> dict[str, str]:
    return {re.findall(r"/games/(\d{4}/\d\d)/?$", link)[0]: link for link in json.loads(body)["archives"]}


def _games(response: "Response", body: bytes) -> tuple[list[str], str | None]:
    if response.status_code == HTTPStatus.NOT_MODIFIED:
        return [], None
    etag = response.headers.get("ETag", "")
    return [as_pgn(game) for game in json.loads(body)["games"]], etag if etag.isascii() else None


def as_pgn(game: dict[str, Any]) -> str:
    """A record of the API: its own PGN, and the tags that only the JSON has. Bughouse games have no PGN."""
    pgn = (game.get("pgn") or "").strip()
    tags = {
        "Site": "Chess.com",
        "Link": game["url"],
        "Rated": game["rated"],
        "TimeClass": game["time_class"],
        "TimeControl": game.get("time_control"),
        "Variant": None if game["rules"] == "chess" else game["rules"],
        "ECOUrl": game.get("eco"),
    }
    if not pgn:
        ended = datetime.fromtimestamp(game["end_time"], UTC)
        tags |= {"Date": f"{ended:%Y.%m.%d}", "EndDate": f"{ended:%Y.%m.%d}", "EndTime": f"{ended:%H:%M:%S}"}
        tags["FEN"] = game.get("initial_setup") or None
        winners = {game[colour].get("result") == "win": colour for colour in ("white", "black")}
        tags["Result"] = {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[winners.get(True)]
        for colour in ("White", "Black"):
            tags |= {colour: game[colour.lower()]["username"], f"{colour}Elo": game[colour.lower()]["rating"]}
    return write_game({tag: value for tag, value in tags.items() if f'[{tag} "' not in pgn}, pgn or "*")
