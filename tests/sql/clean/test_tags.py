"""These tags in, those columns out."""

import json
from pathlib import Path

import pytest

from tests.support.games import SHORT, moves, pgn

CASES = Path(__file__).parents[2] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
LICHESS = {"Site": "https://lichess.org/Abcd1234"}
CHESSCOM = {"Site": "Chess.com", "Event": "Live Chess"}


@pytest.fixture
def check(chessq):
    def check(expression, cases):
        """Each case is the tags of one game and the value they must give."""
        games = ""
        for number, (tags, _) in enumerate(cases):
            tags = {name: str(value).replace("Abcd1234", f"Abcd{number:04}") for name, value in tags.items()}
            movetext = tags.pop("moves", moves(number))
            games += pgn(movetext, **tags, Round=number)
        chessq.load(games)
        values = [
            value for (value,) in chessq.rows(f"select {expression} from selected_games order by round::int")
        ]
        assert list(zip((tags for tags, _ in cases), values, strict=True)) == cases

    return check


@pytest.mark.parametrize("name", EXPECTED)
def test_cases(chessq, name):
    chessq("import", CASES / name)
    stored = chessq.rows("select white, black, white_elo, black_elo, white_score, year from games")
    assert sorted(stored, key=str) == sorted(map(tuple, EXPECTED[name]["games"]), key=str)
    assert chessq.count("rated_games") == EXPECTED[name]["rated"]


def test_ratings(check):
    spellings = [
        " 2100 ",
        "2100.0",
        "2.1e3",
        "2,100",
        "2.100",
        "2\xa0100",
        "2100?",
        "(2100)",
        "2100P",
        "\uff12\uff11\uff10\uff10",
    ]
    unknown = [
        "?",
        "-",
        "0",
        "",
        "unrated",
        "NaN",
        "inf",
        "-1",
        "-2100",
        "9999",
        "2.1",
        "99999999999",
        "#N/A",
    ]
    check(
        "white_elo",
        [({"WhiteElo": text}, 2100) for text in spellings] + [({"WhiteElo": text}, None) for text in unknown],
    )


def test_results(check):
    scores = {
        1: ["1:0", "1 - 0", "1–0", "White"],
        0: ["0–1", "0", "b"],
        0.5: ["½–½", "1/2 - 1/2", "0,5-0,5", "=", "Draw"],
    }
    check("white_score", [({"Result": text}, score) for score, texts in scores.items() for text in texts])


@pytest.mark.parametrize("tag", [None, "?", "*"])
def test_the_result_after_the_moves_stands_in_for_a_missing_one(chessq, tag):
    chessq.load(pgn(f"{SHORT} 0-1", Result=tag))
    assert chessq.rows("select white_score from games") == [(0,)]


def test_dates(check):
    whole = [
        "2019-05-14",
        "2019/5/14",
        "14.05.2019",
        "14/5/19",
        "5/14/2019",
        "14 May 2019",
        "May 14, 2019",
        "20190514",
    ]
    whole += ["2019-05-14T10:00:00Z", "43599", "1557835200", "1557835200000"]
    partial = ["2019.??.??", "2019.05.??", "2019", "2019.02.30", "??.??.2019", "2019.00.00", "May 2019"]
    cases = [({"Date": text}, "2019 2019-05-14") for text in whole] + [
        ({"Date": text}, "2019 ") for text in partial
    ]
    cases += [({"Date": "????.??.??"}, " "), ({"Date": "?", "EventDate": "2018.12.30"}, "2018 ")]
    check("concat(year, ' ', played_on)", cases)


@pytest.mark.parametrize(
    ("other", "day"), [("25/04/2020", "2020-04-03"), ("04/25/2020", "2020-03-04"), ("2020.01.01", None)]
)
def test_the_order_of_day_and_month_comes_from_the_file(chessq, other, day):
    message = chessq.load(pgn(Date="03/04/2020") + pgn(Date=other, Event="Other", White="C")).err
    assert chessq.rows("select year, played_on::text from games where event = 'Open'") == [(2020, day)]
    assert ("only the year was kept" in message) == (day is None)


def test_end_times(check):
    in_utc = {
        "0:30:00 PST": "08:30",
        "12:30:00 AM PST": "08:30",
        "12:30:00 PM PST": "20:30",
        "1:30:00 PM PDT": "20:30",
        "12:30:00 GMT+0000": "12:30",
    }
    cases = [(CHESSCOM | {"EndTime": text}, f"2019-05-04 {clock}:00") for text, clock in in_utc.items()]
    check("ended_at::text", cases)


def test_pools(check):
    controls = {
        "15+0": "ultrabullet",
        "60+2": "bullet",
        "180+0": "blitz",
        "480+0": "rapid",
        "900+15": "classical",
    }
    old = {
        "120+1": "bullet",
        "3|0": "blitz",
        "2|12": "rapid",
        "10|0": "rapid",
        "599": "blitz",
        "1/86400": "daily",
        "1 in 3 days": "daily",
    }
    check(
        "pool",
        [
            *(
                (LICHESS | {"TimeControl": control}, f"lichess {speed}")
                for control, speed in controls.items()
            ),
            *((CHESSCOM | {"TimeControl": control}, f"chesscom {speed}") for control, speed in old.items()),
            (LICHESS | {"TimeControl": "-"}, "lichess correspondence"),
            (LICHESS | {"Event": "Rated Classical game", "TimeControl": "480+0"}, "lichess classical"),
            (
                {"LichessURL": "http://lichess.org/Abcd1234wxyz/black#3", "TimeControl": "300+0"},
                "lichess blitz",
            ),
            ({"Event": "Rated Blitz game", "Site": "?"}, "lichess blitz"),
            ({"Event": "FICS rated blitz game"}, "fics blitz"),
            ({"Site": "https://lichess.org/broadcast/open/round-1/Efgh5678/Abcd1234"}, "otb"),
            (LICHESS | {"GameURL": "https://lichess.org/broadcast/a/b/Efgh5678/Abcd1234"}, "otb"),
            ({"Site": "https://lichess.org/analysis"}, "otb"),
            ({"Site": "lichess.org INT"}, "otb"),
            ({"Site": "chess.com INT"}, "otb"),
            ({"Site": "Chess.com", "Event": "Champions Tour"}, "otb"),
        ],
    )


def test_reasons_for_leaving_out(check):
    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    check(
        "left_out",
        [
            *(
                ({"Result": text}, "unplayed")
                for text in ["0-0", "+/-", "-/+", "+:-", "--+", "1-0 ff", "1F-0F", "1-0 (forfeit)"]
            ),
            ({"Termination": "forfeit"}, "unplayed"),
            ({"moves": "{ White wins by forfeit }"}, "unplayed"),
            (LICHESS | {"Termination": "Abandoned"}, "unplayed"),
            ({"Termination": "Time forfeit"}, None),
            ({"Termination": "Black forfeits on time"}, None),
            ({"Result": "*"}, "unfinished"),
            ({"Result": "2-0"}, "unreadable result"),
            ({"BlackElo": "?"}, "unknown rating"),
            ({"Variant": "Chess960"}, "variant or set-up position"),
            ({"FEN": start.replace("RNBQ", "R1BQ")}, "variant or set-up position"),
            ({"FEN": start, "Variant": "Standard"}, None),
            (LICHESS | {"Event": "casual blitz game"}, "casual"),
            ({"BlackTitle": "BOT"}, "engine or bot"),
            ({"WhiteIsComp": "Yes"}, "engine or bot"),
            ({"White": "Comp Deep Blue"}, "engine or bot"),
            ({"Event": "TCEC Season 20"}, "engine or bot"),
            ({"White": "Fritz, A"}, None),
            (LICHESS | {"White": "stockfish"}, None),
            ({"White": "Beta, B"}, "against themselves"),
            ({"White": "?", "Black": "?"}, None),
        ],
    )


def test_what_ad_hoc_sql_will_want_is_kept(chessq):
    tags = {"Site": "Koper", "Round": "3.1", "ECO": "C60", "TimeControl": "5400+30", "Termination": "normal"}
    chessq.load(pgn(**tags, White="Mu\u0308ller,\xa0J ", WhiteTitle="GM", WhiteFideId=123) + pgn(**LICHESS))
    query = (
        "select white, white_title, white_fide_id, site, round, eco, time_control, termination "
        "from games where plies = 6"
    )
    assert chessq.rows(query) == [("Müller, J", "GM", 123, *tags.values())]
    assert chessq.rows("select link from games where plies is null") == [(LICHESS["Site"],)]
