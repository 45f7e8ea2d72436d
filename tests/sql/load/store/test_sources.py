"""What is stored depends on the sources alone: files grow, are corrected and are taken out again."""

import random

import pytest

from chessq.warehouse.errors import WarehouseError
from tests.support.games import SHORT, moves, pgn

SPELLINGS = {
    "Kos, Urh": ["Kos,U", "Urh Kos"],
    "Kos, Vid": ["Kos,V", "Kos Vid"],
    "Brest, Ana": ["Brest", "Ana Brest"],
    "Van Dren, Iva": ["Iva van Dren", "Van Dren,I"],
}


def careless_files(rng):
    """Overlapping collections of the games of four people, with every kind of gap and slip."""
    games = []
    for number in range(40):
        white, black = rng.sample(list(SPELLINGS), 2)
        line = rng.choice([moves(number), moves(number), moves(0), SHORT, ""])
        tags = {"White": white, "Black": black, "Round": rng.choice([1, 2, None])}
        tags |= rng.choice(
            [{}, {}, {}, {"Site": f"https://lichess.org/Abcd{number:04}", "UTCDate": "2019.06.14"}]
        )
        games.append((line, rng.choice([3, 4, 5, 14]), tags | {"Result": rng.choice(["1-0", "0-1"])}))
    files = {}
    for name, date in [("a.pgn", "2019.06.{:02}"), ("b.pgn", "06/{:02}/2019"), ("c.pgn", "{:02}/06/2019")]:
        files[name] = ""
        for line, day, tags in rng.choices(games, k=30):
            slips = [{}, {}, {"Round": None}, {"Result": "1/2-1/2"}, {"WhiteElo": None}, {"Date": "2019"}]
            slips += [{side: rng.choice(SPELLINGS[tags[side]])} for side in ("White", "Black")]
            tags = {"Date": date.format(day)} | tags | rng.choice(slips)
            files[name] += pgn(rng.choice([line] * 5 + [""]), **tags)
    return files


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.slow
def test_neither_order_nor_batches_nor_a_removed_file_leave_a_trace(store, monkeypatch, seed):
    if seed % 4 == 1:
        monkeypatch.setattr("chessq.warehouse.load.settle.GAMES_MERGED_AT_ONCE", 20)
    rng = random.Random(seed)
    files = careless_files(rng)
    store.load(files)
    whole = store.games()
    assert 25 < len(whole) < 90
    store.clear()
    for name in rng.sample(list(files), 3):
        store.load_in_parts(name, files[name], rng.randrange(1, 30))
    assert store.games() == whole
    store.load_in_parts("b.pgn", files["b.pgn"], rng.randrange(1, 30))
    assert store.games() == whole
    store.remove(unwanted := rng.choice(list(files)))
    remaining = store.games()
    store.clear()
    store.load({name: text for name, text in files.items() if name != unwanted})
    assert remaining == store.games()


@pytest.mark.slow
def test_a_later_batch_settles_day_and_month(store):
    store.load_in_parts("a.pgn", pgn(Date="03/04/2020") + pgn(moves(1), Date="04/25/2020"), 1)
    assert store.rows("select played_on::text from games order by 1") == [("2020-03-04",), ("2020-04-25",)]


@pytest.mark.slow
def test_a_changed_file_corrects_its_own_games_and_keeps_those_it_lost(store):
    lost, online = pgn(moves(2), Round=2), {"Site": "https://lichess.org/Abcd1234", "White": "someone"}
    online |= {"Event": "Rated Blitz game"}
    store.load({"a.pgn": pgn(moves(1), Round=1) + lost + pgn(**online)})
    store.load({"a.pgn": pgn(moves(1), Round=1, WhiteElo=2150, Result="0-1") + pgn(**online, WhiteElo=1900)})
    query = "select white_elo, white_score, set_aside, is_kept, has_copies from games order by 1"
    corrected = [(1900, 1, None, False, False), (2150, 0, None, False, False)]
    assert store.rows(query) == [corrected[0], (2100, 1, None, True, False), corrected[1]]
    assert store.remove("a.pgn", only_kept=True) == 1
    assert store.rows(query) == corrected
    assert store.rows("from copies") == []


@pytest.mark.slow
def test_records_that_are_read_again_stay_where_they_are(store):
    games = [pgn(moves(number), Round=number) for number in range(3)]
    store.load({"a.pgn": "".join(games)})
    before = store.rows("select game_key from games order by round")
    store.load(
        {"a.pgn": pgn(Round=9) + "".join(games[:2]) + games[2].replace("[Round", '[ECO "A00"]\n[Round')}
    )
    assert store.rows("select game_key from games order by round")[:2] == before[:2]
    assert store.rows("select record, eco from games order by round") == [
        (1, None),
        (2, None),
        (3, "A00"),
        (0, None),
    ]


@pytest.mark.slow
def test_one_of_two_identical_rows_can_be_corrected(store):
    sheet = "date,white,black,result\n2024-03-04,Ana,Urh,1-0\n2024-03-04,Ana,Urh,"
    store.load({"club.csv": sheet + "1-0\n"})
    store.load({"club.csv": sheet + "0-1\n"})
    assert store.rows("select white_score, is_kept from games order by 1") == [(0, False), (1, False)]


@pytest.mark.slow
def test_what_was_changed_in_the_shell_stays_changed(store):
    store.load({"a.pgn": pgn(moves(1)) + pgn(Round=2, Date="2019"), "b.pgn": pgn(moves(1), Result="0-1")})
    store.rows("update games set white_score = 0.5, set_aside = null, black_elo = 1234")
    store.load({"a.pgn": pgn(moves(1)) + pgn(Round=2, Date="2019"), "c.pgn": pgn(moves(1), WhiteFideId=3)})
    store.remove("b.pgn")
    assert store.rows("select white_score, black_elo from rated_games") == [(0.5, 1234)] * 2
    assert store.remove("a.pgn", "c.pgn") == 2


def test_a_game_deleted_in_the_shell_leaves_no_copy_behind(store):
    store.load({"a.pgn": pgn(moves(1)), "b.pgn": pgn(moves(1))})
    store.rows("delete from games")
    assert store.remove("a.pgn") == 0
    assert store.rows("from copies") == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_where_a_new_reading_was_interrupted_leaves_no_trace(store, seed):
    """The file loses some games, gains others, and is shuffled."""
    rng = random.Random(seed)
    games = careless_files(rng)["a.pgn"].split("[Event ")[1:]
    before, after = ("".join("[Event " + game for game in rng.sample(games, 22)) for _ in range(2))
    store.load({"a.pgn": before})
    store.load({"a.pgn": after})
    whole = store.games()
    store.remove("a.pgn", only_kept=True)
    without_kept = store.games()
    store.clear()
    store.load({"a.pgn": after})
    assert without_kept == store.games()
    store.clear()
    store.load({"a.pgn": before})
    store.load_in_parts("a.pgn", after, rng.randrange(1, 22))
    assert store.games() == whole


@pytest.mark.slow
def test_a_game_that_a_file_lost_is_not_taken_for_its_like(store):
    first, second = pgn(moves(1)), pgn(moves(2))
    store.load({"a.pgn": first + second + pgn("", Date="2020.01.01") * 2})
    store.load_in_parts("a.pgn", first + pgn("", Date="2020.01.01") + pgn(Round=1) + pgn("", Date="2020"), 2)
    assert store.rows("select plies, is_kept from games order by all") == [
        *[(0, False), (0, False), (6, False)],
        *[(60, False), (60, True)],
    ]


@pytest.mark.slow
def test_a_game_whose_moves_were_pasted_into_another_is_its_own_again(store):
    other = {"Black": "Gamma, G", "Round": 2}
    assert store.load({"a.pgn": pgn(moves(1)) + pgn(moves(1), **other)}) == 1
    assert store.load({"a.pgn": pgn(moves(1)) + pgn(moves(2), **other)}) == 1
    assert store.rows("select black, is_kept, has_copies from games order by 1") == [
        ("Beta, B", False, False),
        ("Gamma, G", False, False),
    ]


@pytest.mark.slow
def test_a_correction_waits_for_the_end_of_its_reading(store):
    sheet = "date,white,black,result\n2024-03-04,Ana,Urh,{}\n2024-03-05,Ana,Vid,1-0\n"
    store.load({"club.csv": sheet.format("1-0")})
    first, *rest = store.batches("club.csv", sheet.format("0-1"))
    head, tail = first.split(1)
    store.commit([head])
    store.load({"other.pgn": pgn(Date="2024.03.06")})
    assert store.rows("select white_score from games order by played_on") == [(1,)] * 3
    store.commit([tail, *rest])
    assert store.rows("select white_score from games order by played_on") == [(0,), (1,), (1,)]
    assert store.rows("from copies") == []


@pytest.mark.slow
def test_two_imports_of_one_file_at_once_store_it_once(store):
    """Each began with the position that it found, and their batches take turns."""
    whole, end = store.batches("a.csv", "white_elo,black_elo,result\n" + "2000,1900,1\n" * 9, version="1")
    head, rest = whole.split(2)
    for batch in [head, rest.split(3)[0], head, *rest.split(5), rest.split(3)[1], end, end]:
        store.append([batch])
    store.commit([head])
    assert store.rows("select list(record order by record) from games") == [([*range(9)],)]
    assert store.rows("select reading, records, finished from sources") == [(1, 9, True)]


def test_a_batch_that_does_not_follow_its_source_is_refused(store):
    whole, _ = store.batches("a.pgn", pgn(moves(1)) + pgn(moves(2)))
    with pytest.raises(WarehouseError, match="Another chessq changed"):
        store.append(whole.split(1)[1:])
    store.connection.rollback()
