"""Stand-ins for the sites, built from docs/sources.md. Each installs its routes on a Server."""

import io
import json
import zipfile
import zlib
from datetime import UTC, datetime

from chessq.crawler.streams.unpack import zstd
from tests.support.broadcast import Broadcast
from tests.support.games import as_pgn
from tests.support.server import Reply, json_reply

PLAYERS = {1503014: "Carlsen", 4100018: "Kasparov", 2020009: "Caruana", 13300474: "Aronian"}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return archive.getvalue()


def pzstd(data, frame_bytes=50_000):
    frames = (zstd.compress(data[start : start + frame_bytes]) for start in range(0, len(data), frame_bytes))
    return b"".join(
        b"\x50\x2a\x4d\x18\x04\0\0\0" + len(frame).to_bytes(4, "little") + frame for frame in frames
    )


def holds_games(body):
    """Whether a stand-in's reply is a packed file, PGN, or JSON with a game in it."""
    return body.startswith((b"PK", b"\x50\x2a\x4d\x18", b"[")) or b'"white"' in body


def static_file(content, ranges=True, **headers):
    headers["ETag"] = etag = f'"{zlib.crc32(content)}"'

    def answer(request):
        if request.headers.get("If-None-Match") == etag:
            return Reply(status=304)
        if ranges and "Range" in request.headers and request.headers.get("If-Range") == etag:
            start = int(request.headers["Range"][6:-1])
            if start >= len(content):
                return Reply(status=416)
            span = f"bytes {start}-{len(content) - 1}/{len(content)}"
            return Reply(content[start:], 206, {**headers, "Content-Range": span})
        return Reply(content, headers=headers)

    return answer


def chesstempo_game(game_id, game):
    return {
        "game_id": str(game_id),
        "white": game["White"],
        "black": game["Black"],
        "elowhite": game["WhiteElo"],
        "eloblack": game["BlackElo"],
        "result": {"1-0": "w", "0-1": "b", "1/2-1/2": "d"}[game["Result"]],
        "date": game["Date"].replace(".0", "."),
        "event": game.get("Event"),
        "moves_san": [move for move in game["moves"].split() if not move.endswith(".")],
    }


def chesstempo(server, games, cap=100, plays=None):
    """Gives each player's list, newest first, which a test may change. `plays` gives both sides' FIDE ids."""
    plays = plays or (lambda number, _: [list(PLAYERS)[number % 4], list(PLAYERS)[number // 4 % 4]])
    lists = {str(fide_id + 1): [] for fide_id in PLAYERS}
    for number, game in reversed(list(enumerate(games))):
        players = plays(number, game)
        for fide_id in set(players) & set(PLAYERS):
            lists[str(fide_id + 1)].append(chesstempo_game(number, game) | {"white_id": players[0] + 1})

    def players(request):
        player_id = str(int(request.fields["player1Fide"]) + 1)
        return json_reply({"result": {"players": [{"player_id": player_id}] if player_id in lists else []}})

    def page(request):
        listed, start = lists[request.fields["player1ID"]], int(request.fields["startIndex"])
        rows = listed[start : start + min(cap, int(request.fields["results"]))]
        return json_reply({"result": {"total_games": len(listed), "games": rows}})

    server.routes |= {"/requests/playerslist.php": players, "/requests/gameslist.php": page}
    return lists


def _parts(games, count):
    return [games[index * len(games) // count : (index + 1) * len(games) // count] for index in range(count)]


def broadcasts(server, games, files=3):
    paths = [
        f"/broadcast/lichess_db_broadcast_{2020 + n // 12}-{n % 12 + 1:02}.pgn.zst" for n in range(files)
    ]
    server.routes["/broadcast/list.txt"] = Reply(
        "".join(f"https://database.lichess.org{path}\n" for path in paths).encode()
    )
    for path, part in zip(paths, _parts(games, files), strict=True):
        server.routes[path] = static_file(pzstd(as_pgn(part).encode()))


def twic(server, games, files=3):
    rows = ""
    for issue, part in enumerate(_parts(games, files), 998):
        links = [
            f'<td><a href="https://theweekinchess.com/zips/twic{issue}{kind}.zip">x</a>'
            for kind in ("c6", "g")
        ]
        rows = f"<tr><td>{issue}{''.join(links)}{rows}"
        server.routes[f"/zips/twic{issue}g.zip"] = static_file(zipped({f"twic{issue}.pgn": as_pgn(part)}))
    server.routes["/twic"] = Reply(f'<html><table class="results-table">{rows}</table></html>'.encode())


def lichess_game(number, game):
    sides = {
        colour.lower(): {"user": {"name": game[colour].replace(", ", "")}, "rating": game[f"{colour}Elo"]}
        for colour in ("White", "Black")
    }
    winner = {"1-0": {"winner": "white"}, "0-1": {"winner": "black"}}.get(game["Result"], {})
    for colour, side in sides.items():
        change = 6 if winner.get("winner") == colour else -6 if winner else 0
        side["ratingDiff"] = int(game.get(f"{colour.title()}RatingDiff", change))
    day = datetime.strptime(game.get("UTCDate", "2023.11.14"), "%Y.%m.%d").replace(tzinfo=UTC)
    return {
        "id": game.get("Site", f"G{number:07}")[-8:],
        **{"rated": True, "variant": "standard", "speed": "blitz", "status": "resign" if winner else "draw"},
        **{"createdAt": int(day.timestamp() + number) * 1000, "players": sides, **winner},
        "clock": {"initial": 180, "increment": 2},
        "opening": {"eco": game.get("ECO", "C60"), "name": game.get("Opening", "Ruy Lopez"), "ply": 5},
    }


def lichess(server, games, pace=0):
    """Gives the games as served, oldest first, which a test may change."""
    served = [lichess_game(number, game) for number, game in enumerate(games)]

    def stream(request):
        if "chessq" not in request.headers["User-Agent"]:
            return Reply(b"<html>", 404)
        chosen = [game for game in served if game["createdAt"] >= int(request.fields.get("since", 0))]
        chosen = [
            game for game in chosen if game["status"] != "started" or request.fields.get("ongoing") == "true"
        ]
        chosen = chosen if request.fields.get("sort") == "dateAsc" else chosen[::-1]
        return Reply("".join(json.dumps(game) + "\n" for game in chosen).encode(), pace=pace)

    server.routes["/api/games/user/owner"] = stream
    return served


def chesscom_game(number, game):
    url = game.get("Link", f"https://www.chess.com/game/live/{number}")
    ended = datetime.fromtimestamp(1_700_000_000 + 600 * number, UTC)
    tags = {"Site": "Chess.com", "EndDate": f"{ended:%Y.%m.%d}", "EndTime": f"{ended:%H:%M:%S}", "Link": url}
    text = as_pgn([tags | {"TimeControl": "180"} | game])
    results = {"1-0": ("win", "resigned"), "0-1": ("resigned", "win")}.get(game["Result"], ("agreed",) * 2)
    sides = {
        colour.lower(): {"username": game[colour], "rating": int(game[f"{colour}Elo"]), "result": result}
        for colour, result in zip(("White", "Black"), results, strict=True)
    }
    kind = {"rated": True, "rules": "chess", "time_class": "blitz", "time_control": "180"}
    return {"url": url, "pgn": text, "end_time": int(ended.timestamp()), **kind, **sides}


def chesscom(server, games, files=3):
    """Gives the months as served, which a test may change."""
    start = "/pub/player/owner/games"
    served = [chesscom_game(number, game) for number, game in enumerate(games)]
    months = {
        f"{start}/{2020 + n // 12}/{n % 12 + 1:02}": part for n, part in enumerate(_parts(served, files))
    }

    def answer(request):
        if "@" not in request.headers["User-Agent"]:
            return Reply(status=403)
        if request.path.endswith("archives"):
            return json_reply({"archives": [f"https://api.chess.com{month}" for month in months]})
        return static_file(json.dumps({"games": months[request.path]}).encode())(request)

    server.routes[start] = answer
    return months


def event(server, games, files=3):
    """A finished broadcast of so many rounds."""
    address = "https://lichess.org/broadcast/open/round/Round{:03}/G{:07}"
    boards = [
        game | {"GameURL": address.format(round_, board)}
        for round_, part in enumerate(_parts(games, files))
        for board, game in enumerate(part, 1000 * round_)
    ]
    return Broadcast(server, boards)


# Each site's stand-in, and the arguments that crawl it.
SITES = {
    "chesstempo": (chesstempo, ["crawl", "--yes"]),
    "broadcasts": (broadcasts, ["crawl", "broadcasts", "--all"]),
    "twic": (twic, ["crawl", "twic", "--all"]),
    "lichess": (lichess, ["crawl", "lichess", "Owner"]),
    "chesscom": (chesscom, ["crawl", "chesscom", "Owner"]),
    "event": (event, ["crawl", "event", "Tour0001"]),
}
# What those arguments give to each site's `crawl`.
OPTIONS = {
    "chesstempo": {"players": list(PLAYERS), "games": 7500},
    **{site: {"latest": None} for site in ("broadcasts", "twic")},
    **{site: {"users": ["Owner"]} for site in ("lichess", "chesscom")},
    "event": {"address": "Tour0001", "follow": False},
}
