"""A stand-in for one Lichess broadcast, in the documented shapes. A game is a dict of tags and `moves`."""

import io
import queue
from datetime import UTC, datetime

import chess.pgn

from tests.support.server import Reply, json_reply

FIRST_ROUND = datetime(2024, 3, 1, 14, tzinfo=UTC).timestamp() * 1000
DAY = 86_400_000


def games_in(text):
    stream, games = io.StringIO(text), []
    while game := chess.pgn.read_game(stream):
        moves = game.accept(chess.pgn.StringExporter(headers=False, comments=False, columns=None))
        games.append(dict(game.headers) | {"moves": moves.rpartition(" ")[0]})
    return games


def simulated(games, tour="Tour0001"):
    """From the games of tests.support.events."""
    return [
        {
            "Event": f"Round {number}: as typed",
            "Date": "2024.02.20",
            "Round": f"{number}.{board}",
            "White": f"P{white}, X",
            "Black": f"P{black}, X",
            "Result": {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}[score],
            "WhiteElo": 2500 - 20 * white,
            "BlackElo": 2500 - 20 * black,
            "UTCDate": "2024.02.20",
            "UTCTime": "10:00:00",
            "GameURL": f"https://lichess.org/broadcast/open/round/R{tour[-3:]}{number:04}/G{tour[-1]}{board:06}",
            "moves": "1. e4 e5 2. Nf3 Nc6",
        }
        for board, (number, white, black, score) in enumerate(games, 1)
    ]


def as_pgn(game):
    tags = "".join(f'[{name} "{value}"]\n' for name, value in game.items() if name != "moves")
    return f"{tags}\n{game['moves']} {game['Result']}\n\n\n".encode()


def round_of(game):
    return game["GameURL"].split("/")[-2]


class Broadcast:
    """A round is finished once each of its games has a result, and ongoing once one has."""

    def __init__(self, server, games, name="Open", tour="Tour0001", group=None, **info):
        self.games, self.name, self.tour, self.group, self.info = games, name, tour, group, info
        self.extras, self.listeners = {}, []
        server.routes |= {
            f"/api/broadcast/{tour}": lambda _: json_reply(self.description()),
            f"/api/broadcast/{tour}.pgn": lambda _: Reply(b"".join(map(as_pgn, self.games))),
            f"/api/stream/broadcast/tour/{tour}.pgn": lambda _: Reply(stream=self._stream()),
        }
        for round_ in self.rounds():
            server.routes[f"/api/broadcast/-/-/{round_}"] = lambda _: json_reply(self.description())
            server.routes[f"/api/broadcast/round/{round_}.pgn"] = lambda _, round_=round_: Reply(
                b"".join(map(as_pgn, self.rounds()[round_]))
            )

    def rounds(self):
        ids = dict.fromkeys(map(round_of, self.games))
        return {round_: [game for game in self.games if round_of(game) == round_] for round_ in ids}

    def description(self):
        rounds = []
        for number, (round_, games) in enumerate(self.rounds().items()):
            results = [game["Result"] != "*" for game in games]
            state = (
                {"finishedAt": FIRST_ROUND + DAY * number + 10**7}
                if all(results)
                else {"ongoing": any(results)}
            )
            starts = {"name": f"Round {number + 1}", "startsAt": FIRST_ROUND + DAY * number}
            rounds.append({"id": round_, **starts, **state, **self.extras.get(number + 1, {})})
        tour = {"id": self.tour, "name": self.name, "info": {"fideTC": "standard", **self.info}}
        return {"tour": tour, "rounds": rounds} | ({"group": {"tours": self.group}} if self.group else {})

    def change(self, number, is_sent=True, **tags):
        self.games[number] = self.games[number] | tags
        for listener in self.listeners * is_sent:
            listener.put(as_pgn(self.games[number]))

    def drop(self):
        listeners, self.listeners = self.listeners, []
        for listener in listeners:
            listener.put(None)

    def _stream(self):
        self.listeners.append(listener := queue.Queue())
        for games in self.rounds().values():
            if len({game["Result"] == "*" for game in games}) == 2:
                yield from map(as_pgn, games)
        while text := listener.get(timeout=100):
            yield from (text[:50], text[50:])
