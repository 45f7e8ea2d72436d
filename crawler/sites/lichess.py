"""A Lichess player's games, from the API's stream."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from ..batch import START, Batch, Position, Positions
from ..errors import NotFoundError, SiteError
from ..http.site import Site
from ..pgn.reader import write_game
from .feeds import batch_of, each_user, unix_time

if TYPE_CHECKING:
    from ..http.client import Client

SITE = Site(
    "Lichess", ("https://lichess.org",), delay=1.0, pause_after_429=60.0, token_variable="LICHESS_TOKEN"
)
SOURCES = "lichess.org/@/"
MAX_LINE_BYTES = 1 << 20

_IN_PLAY = {"created", "started"}
_TERMINATIONS = {
    "noStart": "Abandoned",
    "aborted": "Abandoned",
    "outoftime": "Time forfeit",
    "timeout": "Time forfeit",
    "cheat": "Rules infraction",
    "unknownFinish": "Unknown",
    **dict.fromkeys(_IN_PLAY, "Unterminated"),
}
# The keys that name a game's tournament: as an object today, and as a bare id in older replies.
_TOURNAMENTS = {"tournament": ("arenaTour", "tournament"), "swiss": ("swissTour", "swiss")}
_NOT_DRAWN = {"aborted", "noStart", "unknownFinish", *_IN_PLAY}


def crawl(client: "Client", positions: Positions, users: Sequence[str]) -> AsyncIterator[Batch]:
    return each_user(partial(_games_of, client, positions), users, client.watcher)


async def _games_of(client: "Client", positions: Positions, user: str) -> AsyncIterator[Batch]:
    """Oldest first. `since` goes by a game's start, so the position never passes a game still in play."""
    source = f"{SOURCES}{user}"
    stored = positions.get(source, START)
    since, dropped = stored.cursor.get("since", 0), stored.dropped
    in_play: list[int] = []
    seen: set[str] = set()

    async def unseen() -> AsyncGenerator[list[str], None]:
        nonlocal since
        async with aclosing(_lines(client, user, since)) as stream:
            async for lines in stream:
                with client.parsing(lines[0]):
                    games = {game["id"]: game for game in map(json.loads, lines) if game["id"] not in seen}
                    texts = [as_pgn(game) for game in games.values() if game["status"] not in _IN_PLAY]
                    in_play.extend(game["createdAt"] for game in games.values() if game["status"] in _IN_PLAY)
                    since = max([since, *(game["createdAt"] for game in games.values())])
                if games:
                    seen.update(games)
                    yield texts

    try:
        async for texts in client.pace.resumed(unseen):
            client.watcher.progress("games", len(seen), None)
            batch = batch_of(
                source, texts, Position(dropped=dropped, cursor={"since": min([since, *in_play])})
            )
            dropped = batch.position.dropped
            yield batch
    except NotFoundError as error:
        raise NotFoundError(_why_not_found(user, error.is_html)) from error
    cursor = {"since": min([since + bool(seen), *in_play])}
    yield Batch(source, position=Position(dropped=dropped, finished=True, cursor=cursor))


def _why_not_found(user: str, is_html: bool) -> str:
    if not is_html:
        return f"Lichess has no user named {user}, or that account is closed."
    return (
        f"Lichess answered with an HTML 404 for {user}. The name may be wrong, the account may be closed, "
        "or Lichess may reject the User-Agent: then set CHESSQ_CONTACT to your e-mail address."
    )


async def _lines(client: "Client", user: str, since: int) -> AsyncGenerator[list[bytes], None]:
    """The stream's whole lines, as they arrive."""
    fields = {"sort": "dateAsc", "ongoing": "true", "opening": "true", "moves": "false"}
    query = urlencode(fields | {"since": since} if since else fields)
    async with client.open(f"/api/games/user/{user}?{query}", {"Accept": "application/x-ndjson"}) as response:
        rest = b""
        async for chunk in response.aiter_bytes():
            *lines, rest = (rest + chunk).split(b"\n")
            if len(rest) > MAX_LINE_BYTES:
                raise SiteError(f"Lichess sent a line longer than the limit of {MAX_LINE_BYTES >> 20} MiB.")
            if lines := [line for line in lines if line.strip()]:
                yield lines
        if rest.strip():
            yield [rest]


def as_pgn(game: dict[str, Any]) -> str:
    """A record of the API, with the tags that Lichess's own PGN has for it."""
    clock, opening = game.get("clock"), game.get("opening", {})
    started = unix_time(game["createdAt"])
    undecided = "*" if game["status"] in _NOT_DRAWN else "1/2-1/2"
    tags = {
        "Event": _event(game),
        "Site": f"https://lichess.org/{game['id']}",
        "UTCDate": f"{started:%Y.%m.%d}",
        "UTCTime": f"{started:%H:%M:%S}",
        "Result": {"white": "1-0", "black": "0-1", None: undecided}[game.get("winner")],
        "Variant": game["variant"],
        "FEN": game.get("initialFen"),
        "ECO": opening.get("eco"),
        "Opening": opening.get("name"),
        "TimeControl": f"{clock['initial']}+{clock['increment']}" if clock else "-",
        "TimeClass": game["speed"],
        "Termination": _TERMINATIONS.get(game["status"], "Normal"),
    }
    for colour in ("White", "Black"):
        side = game["players"][colour.lower()]
        account = side.get("user", {})
        tags[colour] = f"lichess AI level {side['aiLevel']}" if "aiLevel" in side else account.get("name")
        tags[f"{colour}Elo"] = side.get("rating")
        tags[f"{colour}RatingDiff"] = (
            None if side.get("ratingDiff") is None else f"{int(side['ratingDiff']):+}"
        )
        tags[f"{colour}Title"] = "BOT" if "aiLevel" in side else account.get("title")
    return write_game(tags)


def _event(game: dict[str, Any]) -> str:
    """A tournament's event does not say `Rated`: the API calls its no-shows rated, but they are not."""
    speed = game["speed"][0].upper() + game["speed"][1:]
    if not game["rated"]:
        return f"Casual {speed} game"
    for kind, keys in _TOURNAMENTS.items():
        for tournament in filter(None, map(game.get, keys)):
            known = tournament if isinstance(tournament, dict) else {"id": tournament}
            return known.get("name") or f"{speed} {kind} https://lichess.org/{kind}/{known['id']}"
    return f"Rated {speed} game"
