"""A Chess.com player's own monthly archives, from the published-data API."""

import json
import re
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

import httpx

from ..batch import START, Batch, Position, Positions
from ..errors import NotFoundError, SiteError
from ..http.client import Client, Site, contact
from ..pgn.reader import read_games, write_game

SITE = Site("Chess.com", ("https://api.chess.com",), delay=0.25)


async def crawl(client: Client, positions: Positions, user: str) -> AsyncIterator[Batch]:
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


def _months(_: httpx.Response, body: bytes) -> dict[str, str]:
    return {re.findall(r"/games/(\d{4}/\d\d)/?$", link)[0]: link for link in json.loads(body)["archives"]}


def _games(response: httpx.Response, body: bytes) -> tuple[list[str], str | None]:
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return [], None
    etag = response.headers.get("ETag", "")
    return [_pgn(game) for game in json.loads(body)["games"]], etag if etag.isascii() else None


def _pgn(game: dict[str, Any]) -> str:
    """The game's own PGN, with what only the JSON says. Bughouse games come without one."""
    tags = {"Rated": game["rated"], "TimeClass": game["time_class"]}
    pgn = game.get("pgn")
    if not pgn:
        tags |= {"Site": "Chess.com", "Date": f"{datetime.fromtimestamp(game['end_time'], UTC):%Y.%m.%d}"}
        winners = {game[colour].get("result") == "win": colour for colour in ("white", "black")}
        tags["Result"] = {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[winners.get(True)]
        for colour in ("White", "Black"):
            tags |= {colour: game[colour.lower()]["username"], f"{colour}Elo": game[colour.lower()]["rating"]}
    if game["rules"] != "chess":
        tags["Variant"] = game["rules"]
    tags["Link"] = game["url"]
    tags = {tag: value for tag, value in tags.items() if f'[{tag} "' not in (pgn or "")}
    return write_game(tags, pgn.strip() if pgn else "*")
