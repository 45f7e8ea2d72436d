import re
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from tests.support.games import moves, pgn


def game(number, rating, result, **tags):
    """The owner has White, and the opponent ends on 1000."""
    tags = {"Site": "Chess.com", "Event": "Live Chess", "TimeControl": "3|0", "Round": number, **tags}
    return pgn(
        moves(number),
        White="owner",
        Black=f"guest{number}",
        WhiteElo=rating,
        BlackElo=1000,
        Result=result,
        **tags,
    )


def rebuilt(chessq):
    return chessq.rows(
        "select coalesce(left_out, white_elo || ' ' || black_elo) from selected_games order by round::int"
    )


@pytest.mark.parametrize("step", [1, -1])
def test_ratings_are_rebuilt_whatever_the_order_of_imports(chessq, step):
    files = [
        game(2, 1008, "1-0", EndTime="10:05:00 PDT")
        + game(4, 1030, "0-1", EndDate="2019.05.04", EndTime="18:30:00"),
        game(3, 1001, "0-1", EndTime="10:05:00 PST") + game(1, 1000, "1-0", EndTime="9:59:00 PDT"),
        game(5, 1500, "1-0", TimeControl="600"),
    ]
    for number, text in enumerate(files[::step]):
        chessq.load(text, name=f"{number}.pgn")
    first, missing = ("no earlier rating",), ("an earlier game is missing",)
    assert rebuilt(chessq) == [first, ("1000 1008",), ("1008 993",), missing, first]
    assert "were rebuilt" in chessq("report").prose


def test_without_times_the_order_of_the_file_holds(chessq):
    chessq.load(
        game(1, 1000, "1-0") + game(2, 1008, "1-0") + game(3, 1008, "1/2-1/2") + game(4, 1100, "1/2-1/2")
    )
    assert rebuilt(chessq)[1:] == [("1000 1008",), ("1008 1000",), ("an earlier game is missing",)]


def test_filters_apply_after_the_rebuild(chessq):
    chessq.load(game(1, 1000, "1-0", Date="2018.12.31") + game(2, 1008, "1-0"))
    assert chessq.rows("set variable since = 2019; select white_elo from rated_games") == [(1000,)]


def test_a_date_whose_late_games_came_first_gives_no_wrong_rating(chessq):
    ends = [
        ("03", "12:00"),
        ("04", "22:00"),
        ("04", "22:10"),
        ("04", "03:00"),
        ("04", "03:10"),
        ("05", "12:00"),
        ("05", "12:10"),
    ]
    ends += [("05", f"13:{minute}0") for minute in range(5)]
    games = [
        game(n, 1000 + 8 * n, "1-0", Date=f"2019.05.{day}", EndTime=f"{time}:00 PDT")
        for n, (day, time) in enumerate(ends)
    ]
    chessq.load("".join(games))
    doubt = ("order of games uncertain",)
    assert rebuilt(chessq)[1:7] == [doubt, ("1008 1008",), doubt, ("1024 1008",), doubt, ("1040 1008",)]


def archive(path):
    """The distinct games, as (pool, end, the owner's rating)."""
    games = {}
    for text in path.read_text().split("[Event ")[1:]:
        tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
        control = tags["TimeControl"]
        pool = "daily" if "/" in control else "rapid" if int(control.split("+")[0]) >= 600 else "blitz"
        end = datetime.strptime(
            f"{tags.get('EndDate', tags['Date'])} {tags['EndTime'][:8].strip()}", "%Y.%m.%d %H:%M:%S"
        )
        end += timedelta(hours={"PST": 8, "PDT": 7}.get(tags["EndTime"][-3:], 0))
        rating = int(tags["WhiteElo" if tags["White"] == "owner" else "BlackElo"])
        copy = tags["EndTime"], tags["WhiteElo"], tags["BlackElo"]
        games[copy] = min((pool, end, rating), games.get(copy, (pool, end, rating)))
    return list(games.values())


@pytest.mark.parametrize(("name", "at_least"), [("api-export.pgn", 1785), ("site-download.pgn", 670)])
def test_real_archives(chessq, corpus, name, at_least):
    chessq("import", corpus / "chesscom" / name)
    games = sorted(archive(corpus / "chesscom" / name))
    earlier = {game[1]: previous[2] for previous, game in pairwise(games) if previous[0] == game[0]}
    rated = chessq.rows("select ended_at, if(white = 'owner', white_elo, black_elo) from rated_games")
    assert chessq.count() == len(games)
    assert len(rated) >= at_least
    assert [(end, rating) for end, rating in rated if rating != earlier[end]] == []
    assert all(
        pool["elo_fit"]["gap_factor"] < 2 for pool in chessq.json("report")["pools"] if pool["games"] > 10
    )
