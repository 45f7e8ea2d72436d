"""Which person a typed name means."""

import pytest

from chessq.crawler.errors import ChessqError
from chessq.warehouse.load.reading import reading
from chessq.warehouse.query.people import choose_players, find_people
from tests.support.people import games_of, side

GARY = ["Alpha, Garry", "Alpha, Gary", "Alpha,G", "Gary Alpha"]
STORED = games_of(
    *(side(name, games=count) for name, count in zip(GARY, [2, 9, 5, 1], strict=True)),
    side("Alpha,Georg", 1850, games=5),
    side("Alpha, Garry:Beta, B"),
    side("Müller-Öst, Jo"),
    side("Muller Ost,J"),
    side("Delta, D"),
    side("Delta, Dora", fide_id=77, games=2),
    side("Dellta-Echo, Dora", fide_id=77),
    side("Twin, T", fide_id=1),
    side("Twin, T", fide_id=2),
    side("King_1", pool="lichess blitz"),
    side("king_1", pool="lichess blitz"),
    side("king_12", pool="lichess blitz"),
    side("Rook", pool="lichess blitz"),
    side("rook", pool="chesscom blitz", games=2),
    side("Magnus"),
    side("Star,M", games=40),
    side("Star,H", games=2),
    side("Near,M", games=39),
    side("Near,H"),
    side("Near,I"),
    side("Fame,V", 2780, games=6),
    side("Fame,Raj", 2050, games=9),
    side("Fame,Ola", None, games=2),
    side("Kumar, Fame", 2800, games=30),
    side("Kumar, Vishy"),
)


@pytest.fixture
def stored(ask, connection):
    ask(STORED, "select 1")
    return connection


def chosen_names(connection, relation="selected_games"):
    return connection.execute(f"select list(white order by white) from {relation}").fetchone()[0]


@pytest.mark.slow
def test_names_match_as_typed(stored):
    expected = {
        **{typed: [GARY] for typed in ["garry alpha", "Alpha, Gary", "ALPHA,G"]},
        "georg alpha": [["Alpha,Georg"]],
        "alpha": [GARY, ["Alpha,Georg"]],
        "muller": [["Muller Ost,J", "Müller-Öst, Jo"]],
        "77": [["Dellta-Echo, Dora", "Delta, D", "Delta, Dora"]],
        "mueller": [["Muller Ost,J", "Müller-Öst, Jo"]],
        "vishy": [["Kumar, Vishy"]],
        "KING_1": [["King_1", "king_1"]],
        "Magnus Star": [["Star,M"]],
        **{typed: [] for typed in ["Gustav Alpha", "alph", "king", "Magnus Nobody", "", "'; --"]},
    }
    query = "select spellings from find_players(?)"
    found = {typed: [row[0] for row in stored.execute(query, [typed]).fetchall()] for typed in expected}
    assert found == expected


def test_several_people_are_listed(stored):
    with pytest.raises(ChessqError) as raised:
        find_people(stored, ["alpha"])
    assert "2 people match" in raised.value.args[0]
    assert "  Alpha, Georg (5 games, rated up to 1850)" in raised.value.args
    with pytest.raises(ChessqError, match="No stored player"):
        find_people(stored, ["nobody"])


def test_twenty_times_the_games_of_all_other_matches_decides(stored):
    person = find_people(stored, ["star"])[0]
    assert (person.name, [other.name for other in person.passed_over]) == ("Star, M", ["Star, H"])
    with pytest.raises(ChessqError, match="3 people match"):
        find_people(stored, ["near"])


def test_a_famous_surname_is_enough(stored):
    assert find_people(stored, ["fame"])[0].choice == (
        "“fame” was taken to mean Fame, V (6 games, rated up to 2780). It also matches "
        "Fame, Raj (9 games, rated up to 2050); Fame, Ola (2 games). "
        "A fuller name or a FIDE id picks another."
    )


def test_all_names_in_doubt_are_listed_at_once(stored):
    with pytest.raises(ChessqError) as raised:
        find_people(stored, ["alpha", "star", "nobody", "near", "newcomer"], optional=["newcomer", "near"])
    assert [line.split("”")[0] for line in raised.value.args if "“" in line] == [
        "2 people match “alpha",
        "No stored player matches “nobody",
        "3 people match “near",
    ]
    found = find_people(stored, ["star", "newcomer", "77"], optional=["newcomer"])
    assert [(person.typed, person.name) for person in found] == [("star", "Star, M"), ("77", "Delta, Dora")]


def test_a_user_name_stands_for_its_account_on_each_site(stored):
    person = find_people(stored, ["ROOK"])[0]
    assert (person.games, len(set(person.keys)), person.passed_over) == (3, 2, ())
    stored.execute("set variable pool = 'lichess blitz'")
    assert find_people(stored, ["ROOK"])[0].keys == person.keys[1:]


def test_chosen_players_bring_all_their_spellings_but_no_namesake(stored):
    gary, twin = find_people(stored, ["gary alpha"])[0], find_people(stored, ["2"])[0]
    choose_players(stored, [gary, twin])
    games = stored.execute("select white_player, count(*) from rated_games group by 1").fetchall()
    assert dict(games) == {gary.key: 17, twin.key: 1}
    assert len(chosen_names(stored, "peer_games")) == STORED["white_elo"].count()
    choose_players(stored, [])
    assert len(chosen_names(stored)) == len(STORED)


def test_the_shells_variables_choose_a_player(stored):
    stored.execute("set variable player_names = ['Twin, T', 'Magnus']")
    assert chosen_names(stored) == ["Magnus", "Twin, T", "Twin, T"]
    stored.execute("set variable player_fide_id = 2")
    assert chosen_names(stored) == ["Magnus", "Twin, T"]


@pytest.mark.slow
def test_real_spellings(chessq, corpus):
    chessq("import", corpus / "careers")
    careers = {
        "carlsen": ("Carlsen,M", "Carlsen,Magnus"),
        "Magnus Carlsen": ("Carlsen,M", "Carlsen,Magnus"),
        "caruana": ("Caruana, Fabiano", "Caruana,F"),
        "aronian": ("Aronian, Levon", "Aronian,L"),
        "kasparov": ("Kasparov, G.", "Kasparov, Gary", "Kasparov,G"),
        "Garry Kasparov": ("Kasparov, G.", "Kasparov, Gary", "Kasparov,G"),
    }
    with reading(chessq.db) as connection:
        assert {typed: find_people(connection, [typed])[0].spellings for typed in careers} == careers


@pytest.mark.slow
def test_the_surnames_of_the_best_players_mean_them(chessq, corpus):
    chessq("import", corpus / "twic/2012-2013.parquet")
    stars = dict(
        chessq.rows("select split_part(white, ',', 1), white_fide_id from games where white_elo >= 2740")
    )
    assert {"Carlsen", "Anand"} < stars.keys()
    with reading(chessq.db) as connection:
        assert {person.typed: person.fide_id for person in find_people(connection, list(stars))} == stars
