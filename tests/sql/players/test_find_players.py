import pytest

from tests.support.games import moves, pgn

STORED = {
    "Alpha, Garry": 2,
    "Alpha, Gary": 9,
    "Alpha,G": 5,
    "Gary Alpha": 1,
    "Alpha,Georg": 3,
    "Alpha, Garry:Beta, B": 1,
    "Müller-Öst, Jo": 1,
    "Muller Ost,J": 1,
    "Delta, D": 1,
}
GARY = ["Alpha, Garry", "Alpha, Gary", "Alpha,G", "Gary Alpha"]


@pytest.fixture
def stored(chessq):
    games = [
        pgn(moves(f"{name}{number}"), White=name) for name, count in STORED.items() for number in range(count)
    ]
    games += [pgn(moves(name), White=name, WhiteFideId=77) for name in ["Delta, Dora", "Dellta-Echo, Dora"]]
    games += [pgn(moves(number), White="Twin, T", WhiteFideId=number) for number in (1, 2)]
    games += [
        pgn(White=name, Site=f"https://lichess.org/Abcd123{n}")
        for n, name in enumerate(["King_1", "king_1", "king_12"])
    ]
    chessq.load("".join(games))
    return chessq


def test_names_match_as_typed(stored):
    expected = {
        **dict.fromkeys(["garry alpha", "Alpha, Gary", "ALPHA,G"], GARY),
        "georg alpha": ["Alpha,Georg"],
        "muller": ["Muller Ost,J", "Müller-Öst, Jo"],
        "77": ["Dellta-Echo, Dora", "Delta, D", "Delta, Dora"],
        "KING_1": ["King_1", "king_1"],
    }
    assert {typed: stored.rows("select spellings from find_players(?)", [typed]) for typed in expected} == {
        typed: [(spellings,)] for typed, spellings in expected.items()
    }


def test_several_people_are_listed(stored):
    message = stored("report", "--player", "alpha", status=1).err
    assert "2 people match" in message
    assert "Alpha,Georg (3 games)" in message
    assert "No stored player" in stored("report", "--player", "nobody", status=1).err


def test_a_report_covers_all_spellings_but_no_namesake(stored):
    assert stored.json("report", "--player", "gary alpha")["pools"][0]["player"]["games"] == 17
    assert stored.json("report", "--player", 2)["pools"][0]["games"] == 1


def test_real_spellings(chessq, corpus):
    chessq("import", corpus / "careers")
    assert chessq.rows("select spellings from find_players('Garry Kasparov')") == [
        (["Kasparov, G.", "Kasparov, Gary", "Kasparov,G"],)
    ]
