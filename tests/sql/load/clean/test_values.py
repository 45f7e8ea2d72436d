"""How ratings, results, dates and names may be written."""

import json
from datetime import date
from itertools import product
from pathlib import Path

import pytest
from babel.dates import format_date

from chessq.cli.progress import Display
from chessq.crawler.files.reader import FileReader
from chessq.crawler.streams.stream import stream_of
from tests.support.games import SHORT, pgn
from tests.support.store import store_at

CASES = Path(__file__).parents[3] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def spellings(tag, values):
    return [({tag: text}, value) for value, texts in values.items() for text in texts.split("|")]


@pytest.mark.slow
def test_cases(tmp_path):
    with store_at(tmp_path / "cases.duckdb") as store:
        for name, expected in EXPECTED.items():
            store.clear()
            store.commit(
                list(FileReader({}, Display()).read(name, stream_of([(CASES / name).read_bytes()]), None))
            )
            stored = store.rows("select white, black, white_elo, black_elo, white_score, year from games")
            assert sorted(stored, key=str) == sorted(map(tuple, expected["games"]), key=str), name
            assert store.rows("select count(*) from rated_games") == [(expected["rated"],)], name


def test_ratings(check):
    values = {
        2100: " 2100 |2100.0|2.1e3|2,100|2.100|2\xa0100|2'100|2100?|(2100)|2100P"
        "|\uff12\uff11\uff10\uff10|Elo 2100",
        1810: "Elo=1810 DWZ=1650|DWZ=1650 Elo=1810|1810 (DWZ 1650)|1650 USCF, 1810 FIDE",
        None: "?|-|0|unrated|NaN|inf|-1|-2100|9999|2.1|99999999999|#N/A|DWZ=1650|1650 USCF",
    }
    check("white_elo", [*spellings("white_elo", values), ({"white_elo": None}, None)])


def test_results(check):
    values = {
        1: "1:0|1 - 0|1–0|White|White won|White wins on time|white_win|Black resigned|Win for White"
        "|Black forfeits on time|White won by time forfeit",
        0: "0–1|0|b|Black won|Black won by checkmate|White lost|White was checkmated|Black is victorious",
        0.5: "½–½|1/2 - 1/2|0,5-0,5|=|Draw|Drawn|Game drawn by agreement|Draw by repetition|stalemate|½",
        None: "White won by forfeit|Black wins by default|1-0 w/o|2-0|won|Whitehead",
    }
    endings = [({"result": tag, "ending": "0-1"}, 0) for tag in [None, "?", "*"]]
    check("white_score", spellings("result", values) + endings)


def test_dates(check):
    values = {
        "2019 2019-05-14": "2019-05-14|2019/5/14|14.05.2019|14/5/19|5/14/2019|14 May 2019|May 14, 2019"
        "|20190514|14-May-19|14-May-2019|2019-05-14T10:00:00Z|43599|1557835200|1557835200000|1.5578352E+12"
        "|Tuesday, May 14, 2019|Tue 14 May 2019|Tue, 14 May 2019 10:00:00 GMT|Tue May 14 10:00:00 2019"
        "|Di, 14.05.2019|mar. 14/05/2019|вт 14.05.2019|terça-feira, 14/05/2019|torek, 14. 5. 2019"
        "|Tue 14/05/2019|2019-05-14 (Tue)|Tuesday, 14th May 2019|May 14, 2019 at 6:08 PM",
        "2024 2024-03-03": "3. März 2024|3 mars 2024|domingo, 3 de marzo de 2024|3 марта 2024 года|3 Mar 24"
        "|2024. március 3.|3 marca 2024|3 Mart 2024|3. Marz 2024 18:30",
        "2024 2024-02-06": "6 févr. 2024|mar. 6 février 2024|6-feb-24|6 лютого 2024",
        "2019 2019-09-14": "Sept 14, 2019|14 Sept. 2019|14 September 2019",
        "2019 ": "2019.??.??|2019.05.??|2019|2019.02.30|??.??.2019|2019.00.00|May 2019"
        "|3 listopada 2019|31. Februar 2019",
        " ": "????.??.??|soon|9999999999999999|nan|-infinity|99:99",
    }
    cases = [*spellings("date", values), ({"date": "?", "event_date": "2018.12.30"}, "2018 ")]
    cases += [
        ({"date": None, tag: "2019-05-14 10:00"}, "2019 2019-05-14") for tag in ["utc_date", "end_time"]
    ]
    check("concat(year, ' ', played_on)", cases)


def test_a_date_that_reads_two_ways_is_left_to_its_file(check):
    values = {
        "2020,,2020-04-03,": "03/04/2020|3-4-20",
        "2020,2020-04-03,2020-04-03,": "03.04.2020",
        "2020,2020-04-25,,true": "25/04/2020",
        "2020,2020-04-25,,false": "04/25/2020",
        "2020,2020-04-04,,": "04/04/2020|2020.04.04",
    }
    cases = [
        *spellings("date", values),
        ({"date": "03/04/2020", "utc_date": "2020.03.04"}, "2020,2020-03-04,,"),
    ]
    shown = (
        "select shows_day_first from batch_dates, raw_tags where written = date and record = cleaned.record"
    )
    check(f"concat(year, ',', played_on, ',', ambiguous_day, ',', ({shown}))", cases)


def test_end_times(check):
    values = {
        "2021-05-04 08:30:00 true": "0:30:00 PST|12:30:00 AM PST",
        "2021-05-04 20:30:00 true": "12:30:00 PM PST|1:30:00 PM PDT",
        "2021-05-04 12:30:00 true": "12:30:00 GMT+0000|12:30|18:00:00 GMT+0530|10:30:00 -02",
        "2021-05-04 00:00:00 true": "0:00:00",
        "2021-05-05 12:30:00 false": "2021-05-05 12:30:00|2021-05-05T14:30:00.000+02:00|1620217800"
        "|44321.5208333",
    }
    cases = [
        *spellings("end_time", values),
        ({"end_date": "2021.05.06", "end_time": "1:00:00"}, "2021-05-06 01:00:00 false"),
    ]
    check("concat(ended_at, ' ', end_date_is_local)", cases)


def test_the_start(check):
    tags = {"utc_date": "2021.05.05", "utc_time": "01:02:03"}
    check(
        "started_at::text",
        [
            (tags, "2021-05-05 01:02:03"),
            ({"date": "2021-05-04T23:00:00-02:00"}, "2021-05-05 01:00:00"),
            ({"date": "1620217800000"}, "2021-05-05 12:30:00"),
            ({"date": "2021-05-04 00:00:00"}, None),
            ({"date": "44321"}, None),
            (tags | {"link": "https://lichess.org/broadcast/a/b/Efgh5678/Abcd1234"}, None),
        ],
    )


def test_openings(check):
    names = {
        "Scotch-Game": "Scotch Game",
        "Italian-Game-3...d6-4.O-O": "Italian Game",
        "Scandinavian-Defense-Modern-Variation-3.Nf3-Nxd5": "Scandinavian Defense: Modern Variation",
        "Queens-Gambit-Declined-Marshall-Defense...4.e4-Nf6": "Queens Gambit Declined: Marshall Defense",
        "Undefined": None,
    }
    cases = [({"eco_url": f"https://www.chess.com/openings/{page}"}, name) for page, name in names.items()]
    check("opening", [*cases, ({"opening": "QGD"}, "QGD"), ({"opening": "?"}, None)])


def test_what_ad_hoc_sql_will_want_is_kept(chessq):
    tags = {"Site": "Koper", "Round": "3.1", "ECO": "C60", "TimeControl": "5400+30", "Termination": "normal"}
    lichess = "https://lichess.org/Abcd1234"
    chessq.load(
        pgn(**tags, White="Mu\u0308ller,\xa0J ", WhiteTitle="GM", WhiteFideId=123)
        + pgn(Site=lichess)
        + pgn(f"{SHORT} 4. Ba4 0-1", Result=None)
        + pgn("{ White wins by forfeit }", White="Gamma, C")
    )
    query = (
        "select white, white_title, white_fide_id, site, round, eco, time_control, termination "
        "from games where plies = 6"
    )
    assert chessq.rows(query) == [("Müller, J", "GM", 123, *tags.values())]
    assert chessq.rows("select link from games where plies is null") == [(lichess,)]
    assert chessq.rows("select white_score, set_aside from games where plies in (0, 7) order by plies") == [
        (None, "unplayed"),
        (0, None),
    ]


def test_dates_as_babel_writes_them(check):
    days = [date(2024, month, 17) for month in range(1, 13)]
    locales = ["de", "es", "fr", "hu", "it", "nb", "nl", "pt", "ro", "ru", "sv", "tr", "uk"]
    cases = [
        ({"date": format_date(day, form, locale)}, day)
        for day, form, locale in product(days, ["long", "full", "d MMM y"], locales)
    ]
    check("played_on", cases)
