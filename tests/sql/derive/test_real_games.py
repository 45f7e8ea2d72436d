"""The rules on real archives and collections."""

import re
from itertools import pairwise

import pytest

pytestmark = pytest.mark.slow


def archive(path):
    """Each game's clock time and tagged ratings, with its speed and its owner's rating, in the file's order."""
    for text in path.read_text().split("[Event ")[1:]:
        tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
        control = tags["TimeControl"]
        speed = "daily" if "/" in control else "rapid" if int(control.split("+")[0]) >= 600 else "blitz"
        game = tags["White"], tags["Black"], int(tags["WhiteElo"]), int(tags["BlackElo"])
        yield game, speed, game[2 if tags["White"] == "owner" else 3], tags


def rebuilt(chessq):
    return chessq.rows(
        "select (games.white, games.black, games.white_elo, games.black_elo), "
        "case when games.white = 'owner' then rated.white_elo else rated.black_elo end "
        "from rated_games as rated inner join games using (game_key)"
    )


def test_a_download_from_the_site_follows_its_file(chessq, corpus):
    path = corpus / "chesscom" / "site-download.pgn"
    chessq("import", path)
    games = list(archive(path))
    # The file joins pages out of order, and some overlap. These records open a page that follows another one.
    page_joins = {0: 99, 50: 133, 134: 233, 184: 272}
    earlier = {}
    for number, (game, *_) in enumerate(games):
        earlier.setdefault(game, set()).add(games[page_joins.get(number, number - 1)][2])
    found = rebuilt(chessq)
    assert chessq.count() == 708
    assert len(found) >= 695
    assert [(game, rating) for game, rating in found if rating not in earlier[game]] == []
    assert all(len(ratings) <= 2 for ratings in earlier.values())


def test_an_archive_from_the_api_follows_its_clock(chessq, corpus):
    path = corpus / "chesscom" / "api-export.pgn"
    chessq("import", path)
    games = sorted(archive(path), key=lambda game: (game[1], game[3]["EndDate"], game[3]["EndTime"]))
    expected = [(game[0], previous[2]) for previous, game in pairwise(games) if previous[1] == game[1]]
    assert sorted(rebuilt(chessq)) == sorted(expected)
    assert all(pool["elo_fit"]["gap_factor"] < 2 for pool in chessq.json("report")["pools"] if pool["games"] > 10)
