"""Simulated games for tests."""

import random

SHORT = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"
TAGS = {"Event": "Open", "Date": "2019.05.04", "White": "Alpha, A", "Black": "Beta, B", "Result": "1-0"}
TAGS |= {"WhiteElo": 2100, "BlackElo": 2000}


def moves(seed, plies=60):
    """Moves that need not be legal: only their squares matter to chessq."""
    rng = random.Random(seed)
    squares = [rng.choice("abcdefgh") + rng.choice("12345678") for _ in range(plies)]
    return " ".join(
        f"{ply // 2 + 1}. {square}" if ply % 2 == 0 else square for ply, square in enumerate(squares)
    )


def pgn(movetext=SHORT, /, **tags):
    """One game. A tag given as None is left out."""
    tags = {name: value for name, value in (TAGS | tags).items() if value is not None}
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{movetext} {tags.get('Result', '')}\n\n"


def records(count, seed=0):
    """Distinct games between forty players, oldest first, as dictionaries of tags with their `moves`."""
    rng = random.Random(seed)
    for number in range(count):
        white, black = rng.sample(range(40), 2)
        ratings = [1800 + 10 * player + rng.randrange(30) for player in (white, black)]
        luck = rng.random() - (ratings[0] - ratings[1]) / 800
        yield {
            "Date": f"{2000 + 12 * number // count}.{number % 12 + 1:02}.{number % 28 + 1:02}",
            "White": f"Player{white}, X",
            "Black": f"Player{black}, X",
            "Result": "1-0" if luck < 0.4 else "1/2-1/2" if luck < 0.7 else "0-1",
            "WhiteElo": ratings[0],
            "BlackElo": ratings[1],
            "moves": moves(f"{seed} {number}"),
        }


def as_pgn(games):
    return "".join(pgn(game["moves"], **{tag: game[tag] for tag in game if tag != "moves"}) for game in games)


def collection(count, seed=0):
    return as_pgn(records(count, seed))


def manual_games():
    """Games that give each example of the manual, and each view, something to show."""
    names = {"Player1, X": "Carlsen, M", "Player2, X": "Caruana, F", "Player3, X": "Aronian, L"}
    games = list(records(900))
    for number, game in enumerate(games):
        game |= {side: names.get(game[side], game[side]) for side in ("White", "Black")}
        game |= {"ECO": ["B20", "C60", "D30"][number % 3], "Event": "Open" if number % 5 else "Blitz Open"}
        game["Date"] = f"{game['Date'][:4]}.{number % 3 + 1:02}.{number % 28 + 1:02}"
    rating = 1000
    for number, game in enumerate(records(60, seed=1)):
        rating += {"1-0": 8, "0-1": -8}.get(game["Result"], 0)
        tags = {"Event": "Live Chess", "Site": "Chess.com", "TimeControl": "180", "White": "YOUR_NAME"}
        tags |= {"Black": f"guest{number}", "WhiteElo": rating, "BlackElo": rating + number % 7 - 3}
        games.append(game | tags | {"Date": f"2024.{number // 20 + 1:02}.{number % 20 + 1:02}"})
    return as_pgn(games) + pgn(White="Carlsen, M", Date="2005.05.04", Result="*")


def read_records(path):
    """A PGN file's games, read by python-chess and not by the scanner under test."""
    import chess.pgn

    with path.open(encoding="utf-8", errors="replace") as file:
        while game := chess.pgn.read_game(file):
            uci = [move.uci() for move in game.mainline_moves()]
            yield {**game.headers, "moves": " ".join(uci)}
