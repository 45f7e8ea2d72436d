"""Reports, crosstables and pairing lists. All players and games here are made up, but for the corpus's."""

import csv
import io

import openpyxl
import pytest

from tests.fuzz_tables import is_read
from tests.support.organisers import WRITERS, as_trf, as_us_chess, stored, swiss, trf_line
from tests.support.tables import read, refusal

AWARDS = ["white", "black", "white_awarded", "black_awarded"]


@pytest.mark.parametrize("name", WRITERS)
def test_every_kind_of_file_gives_the_events_games_byes_and_forfeits(name):
    for event in map(swiss, range(6)):
        reading = read(WRITERS[name](event), name)
        assert stored(reading) == event.expected()
        assert set(reading.rows("white", "white_elo")) <= {(n, str(elo)) for n, elo in event.players.values()}
        assert set(reading.column("event")) == {None if name == "us.txt" else "Harbour Open"}


@pytest.mark.parametrize(("name", "delimiter"), [("cross.csv", ";"), ("pairs.csv", ";"), ("us.txt", "|")])
def test_so_does_a_workbook(name, delimiter):
    book, event = openpyxl.Workbook(), swiss(0)
    for row in csv.reader(io.StringIO(WRITERS[name](event)), delimiter=delimiter):
        book.active.append([int(cell) if cell.strip("- ").isdecimal() else cell for cell in row])
    book.save(content := io.BytesIO())
    assert stored(read(content.getvalue(), "a.xlsx")) == event.expected()


@pytest.mark.slow
def test_damaged_files_are_read_or_refused():
    assert 100 < sum(map(is_read, range(400))) < 375


def trf(*lines, first=("2 w 1", 1), second=("1 b 0", 0)):
    """Of two players, each with their cells, between bars, and their points."""
    players = [(1, "Brest,Ana", *first), (2, "Kos,Bor", *second)]
    return "\n".join(
        [*lines, *(trf_line(n, who, 1500, won, cells.split("|")) for n, who, cells, won in players)]
    )


def test_a_report_keeps_what_it_says_of_the_players_and_the_event():
    (game,) = read(trf("012 Open", "122 90+30", "XXR 9"), "report.txt").games
    assert {tag: game[tag] for tag in game if not tag.startswith("black")} == {
        **{"event": "Open", "round": "1", "event_rounds": "9", "time_control": "90+30", "result": "1-0"},
        **{"white": "Brest, Ana", "white_elo": "1500", "white_title": "IM", "white_fide_id": "1500001"},
        **{"white_federation": "NOR", "white_born": "1990", "rated": "true", "rated_after": "false"},
    }


@pytest.mark.parametrize(
    ("lines", "date", "is_in_doubt"),
    [
        (["042 13/03/2025", "052 16/03/2025"], "13/03/2025", True),
        (["042 25/03/13", "052 25/03/13"], "2025-03-13", False),
        (["042 2025/03/13", f"132{'25/03/14':>96}"], "2025-03-14", False),
        (["042 2025/03/13", f"132{'14.03.25':>96}"], "2025-03-14", False),
        (["042 2025/03/13", f"132{'14/03/25':>96}"], "2025-03-14", False),
    ],
)
def test_a_game_has_its_rounds_date_or_else_the_first_day(lines, date, is_in_doubt):
    assert read(trf(*lines), "a.trf").rows("date", "has_setup_date") == [
        (date, "true" if is_in_doubt else None)
    ]


def test_a_report_of_an_event_that_is_under_way():
    reading = read(trf(first=("2 w 1|2 b  |0000 - H", 1.5), second=("1 b 0|1 w  ", 0)).replace("  \n", "\n"))
    assert reading.rows("round", "result", "white_awarded") == [("1", "1-0", None), ("2", "*", None)]
    assert reading.dropped == {"a bye in a round that is not yet paired": 1}


def test_a_reports_odd_results():
    def one(first, second, *columns):
        return read(trf(first=first, second=second), "a.trf").rows(*columns)

    assert one(("2 - -", 0), ("1 - +", 1), *AWARDS) == [("Brest, Ana", "Kos, Bor", "0", "1")]
    assert one(("2 w W", 1), ("1 b L", 0), "result", "rated") == [("1-0", "false")]
    assert one(("2 w =", 0.5), ("1 b 0", 0), "result") == [("1/2-0",)]
    assert one(("0000 - U|2 w 1", 1.5), ("0000 - U|1 b 0", 0.5), "white_awarded")[0] == ("0.5",)
    assert one(("0000 - U|2 w 1", 6), ("0000 - H|1 b 0", 1), "white_awarded") == [("1",), ("0.5",), (None,)]


def test_a_report_in_other_encodings_or_aligned_by_bytes():
    event = swiss(1)
    text = as_trf(event)
    for content in [text.encode("cp1252"), text.encode("utf-16"), text.replace("Zoë   ", "Zoë")]:
        assert stored(read(content, "a.trf")) == event.expected()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (trf(first=("7 w 1", 1)), "names player 7"),
        (trf(first=("2 w 1", 7)), "player(s) 1"),
        (trf(first=("2 b 1", 1)), "same colour in round 1"),
        (trf().replace("Brest,Ana ", "Brest,Ana"), "out of place: 001 1 f m Brest"),
        (trf() + "\n" + trf(), "two players have one number"),
        ("012 Open\n", "no 001 records"),
    ],
)
def test_a_faulty_report_is_refused(text, cause):
    assert cause in refusal(text, "a.trf")


CROSSTABLE = "Rk.,Name,1.Rd,2.Rd\n1,Ana,3w1,2b½\n2,Bor,-1,1w½\n3,Cene,1b0,-0\n"
GAMES = [("Ana", "Cene", "1-0"), ("Bor", None, None), ("Bor", "Ana", "1/2-1/2"), ("Cene", None, None)]


@pytest.mark.parametrize(
    "text",
    [
        CROSSTABLE,
        "Rg.,Name,1.Rd,2.Rd\n1,Ana,3w1,2s½\n2,Bor,-1,1w½\n3,Cene,1s0,-0\n",
        "Rk.,Nombre,1.Rd,2.Rd\n1,Ana,3b1,2n½\n2,Bor,-1,1b½\n3,Cene,1n0,0\n",
        "No.,Name,Rd 1,Rd 2\n3,Cene,1b0,-0\n1,Ana,3w1,2b0.5\n2,Bor,-1,1w=\n",
        "Rk.,SNo,Name,1.Rd,2.Rd\n1,2,Bor,-1,1w½\n,1,Ana,3w1,2b½\n3,3,Cene,1b0,-0\n",
        CROSSTABLE.replace(",", "\t"),
    ],
)
def test_crosstables_in_other_languages_and_orders(text):
    assert read(text, "pasted.txt").rows("white", "black", "result") == GAMES


def test_a_crosstable_of_the_top_players_counts_the_games_it_cannot_give():
    reading = read(CROSSTABLE.rpartition("3,Cene")[0])
    assert reading.rows("white", "black", "result") == GAMES[1:3]
    assert reading.dropped == {"a game against a player who is not in the table": 1}


def test_the_lines_above_a_table_describe_its_event():
    above = "Open A\nLocation : Tolvik\nNumber of rounds : 7\nDate : 2025/03/01 to 2025/03/02\n"
    reading = read(f"{above}{CROSSTABLE}\nOpen B\n{CROSSTABLE}")
    assert reading.rows("event", "site", "event_rounds", "date", "has_setup_date")[::4] == [
        ("Open A", "Tolvik", "7", "2025/03/01", "true"),
        ("Open B", None, None, None, None),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CROSSTABLE.replace("3w1", "2w1"), "round 1: Ana is paired with number 2, Bor"),
        (CROSSTABLE.replace("3w1", "B3"), '"B3" for Ana in round 1'),
        ("Rk.,Name,Rtg,1,2,3,Pts.\n1,Ana,1500,*,1,½,1.5\n", "all-play-all grid"),
        ("Rk.,SNo,Name,Rtg,Pts.,TB1\n1,4,Ana,1500,5,20\n", "a list of players, with no games"),
        (as_us_chess(swiss(0)).replace("|L ", "|Y "), 'US Chess crosstable with "Y'),
    ],
    ids=range(5),
)
def test_a_faulty_crosstable_is_refused_in_its_own_terms(text, cause):
    message = refusal(text)
    assert cause in message
    assert "white_elo" not in message


def test_each_section_of_a_us_event_has_the_pool_of_its_first_rating():
    table = as_us_chess(swiss(0))
    reading = read(
        f"Spring Swiss\nSection 1 - Open\n{table}Section 2 - Quick\n{table.replace('R: ', '')}", "a"
    )
    assert {game[:3] for game in reading.rows("event", "pool", "speed")} == {
        ("Spring Swiss, Section 1 - Open", "uscf", "classical"),
        ("Spring Swiss, Section 2 - Quick", "uscf quick", "rapid"),
    }
    assert reading.column("white_elo")[-1] == "1234"


def test_a_pairing_list_dates_its_rounds_and_keeps_those_still_to_be_played():
    reading = read(
        "Open\n1. Runde am 14.03.2025\nBr.,Elo,Name,Ergebnis,Name,Elo\n1,1500,Ana,0 - 1,Bor,1400\n"
        "2. Runde\n1,,Bor,,Ana,\n"
    )
    assert reading.rows("round", "date", "white", "white_elo", "result") == [
        ("1", "14.03.2025", "Ana", "1500", "0-1"),
        ("2", None, "Bor", None, "*"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "pool", "played", "players"),
    [("open-2005.trf", "otb", 970, 284), ("uscf-crosstable.txt", "uscf", 204, 64)],
)
def test_real_events_give_each_player_the_points_that_the_file_states(
    chessq, corpus, name, pool, played, players
):
    lines = (corpus / "events" / name).read_text().splitlines()
    if pool == "otb":
        stated = {line[14:47].strip().replace(",", ", "): float(line[80:84]) for line in lines[13:]}
    else:
        stated = {line[8:40].strip(): float(line[41:46]) for line in lines[4::3]}
    chessq("import", corpus / "events" / name)
    assert chessq.rows("select pool, speed, count(white_score) from games group by all") == [
        (pool, "classical", played)
    ]
    points = chessq.rows(
        "select name, sum(points) from (select white, coalesce(white_score, white_awarded) from games "
        "union all select black, coalesce(1 - white_score, black_awarded) from games) "
        "as sides(name, points) where name is not null group by name"
    )
    assert (dict(points), len(stated)) == (stated, players)
