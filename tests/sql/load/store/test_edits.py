"""What the user does in the shell outlasts imports, and never makes a game count twice."""

import pytest

from chessq.warehouse.load import settle
from tests.support.games import moves, pgn

HEADER = "date,round,white,black,white_elo,black_elo,result\n"
ROWS = [f"2024-03-{day:02},{day},Ana Brest,Player{day},1500,1400,1-0\n" for day in range(1, 8)]
EDITS = {
    1: "white = 'Anna Brezt'",
    2: "played_on = date '2024-04-02'",
    3: "year = 2023, played_on = null",
    4: "round = '9', event = 'Cup'",
    5: "pool = 'club', set_aside = 'friendly'",
}


@pytest.mark.slow
def test_an_edited_row_is_known_when_its_sheet_changes_or_is_copied(store):
    def shown():
        return store.rows(
            "select white, played_on, year, round, event, pool, set_aside from games "
            "where black <= 'Player5' order by black"
        )

    store.load({"club.csv": HEADER + "".join(ROWS[:6])})
    for day, edit in EDITS.items():
        store.rows(f"update games set {edit} where black = 'Player{day}'")
    edited = shown()
    assert store.load({"club.csv": HEADER + "".join(ROWS)}) == 1
    assert store.load({"club.csv": HEADER + "".join(ROWS[:3]).replace("1-0", "0-1") + "".join(ROWS[3:])}) == 0
    assert store.remove("club.csv", only_kept=True) == 0
    assert store.load({"copy.csv": HEADER + "".join(ROWS[3:]) + "".join(ROWS[:3]).replace("1-0", "0-1")}) == 0
    assert store.remove("club.csv") == 0
    assert shown() == edited
    assert store.rows("select white_score from games order by black") == [(0,)] * 3 + [(1,)] * 4
    assert store.remove("copy.csv") == 7


@pytest.mark.slow
def test_a_column_of_the_users_stays_with_its_game(noted):
    first, second = pgn(moves(1)), pgn(moves(2), Round=2)
    noted.load({"b.pgn": first + second})
    noted.rows("update games set note = 'seen ' || coalesce(round, '1')")
    noted.load({"a.pgn": pgn(moves(1), WhiteFideId=7) + second + pgn(moves(3), Round=3)})
    noted.load({"b.pgn": second + pgn(moves(1), ECO="A00")})
    noted.remove("a.pgn")
    noted.load({"b.pgn": pgn(moves(2), Round=2, WhiteElo=2200) + first + pgn(moves(3), Round=3)})
    assert noted.rows("select note from games order by round") == [("seen 2",), ("none",), ("seen 1",)]


def test_an_insertion_does_not_hide_a_deletion(store):
    store.load({"a.pgn": pgn(moves(1)) + pgn(moves(2))})
    store.rows("insert into games (white, black, white_score) values ('Mine', 'Own', 1)")
    assert not settle.has_deletions(store.connection)
    store.rows("delete from games where record = 0")
    assert settle.has_deletions(store.connection)


def test_games_alike_in_all_but_moves_that_version_1_did_not_keep_each_keep_their_edit(store):
    text = "".join(pgn(moves(seed, plies)) for seed, plies in enumerate([20, 20, 60, 60, 70]))
    store.load({"a.pgn": text})
    store.connection.execute("update games set fingerprint = null, white_elo = plies + 1000")
    store.load({"a.pgn": text})
    assert store.rows("select count(*), count_if(white_elo = plies + 1000) from games") == [(5, 5)]
