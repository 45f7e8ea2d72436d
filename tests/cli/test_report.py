import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from chessq.cli.render import render
from chessq.cli.sections.report.breakdowns import BREAKDOWNS
from chessq.cli.sections.report.whole import build
from chessq.warehouse.filters import Filters
from chessq.warehouse.load.reading import reading
from tests.support.games import as_pgn, collection, moves, pgn, records
from tests.support.product import run

ONLINE = "".join(
    pgn(Event="Rated Blitz game", Site=f"https://lichess.org/Abcd{n:04}", WhiteElo=1900 + 20 * n)
    for n in range(12)
)
TINY = {
    "one": [{}],
    "equal": [{"WhiteElo": 2000}],
    "undated": [{"Date": None}, {"Date": None, "WhiteElo": 1900}],
    "draws": [{"WhiteElo": 2000 + n, "Result": "1/2-1/2", "Date": 2000 + n} for n in range(20)],
    "wins": [{"WhiteElo": 2001 + 99 * n, "Date": 2000 + n} for n in range(8)],
}
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|None(?! yet))\b")


@pytest.fixture(scope="module")
def shared_warehouse(warehouse_of):
    games = list(records(2000))
    for number, game in enumerate(games):
        game |= {"Event": "Blitz Cup" if number % 4 == 0 else "Open", "ECO": f"{'ABCDE'[number % 5]}60"}
    return warehouse_of(as_pgn(games) + ONLINE + pgn(WhiteElo="?"), "simulated.pgn")


@pytest.fixture
def filled(bare, shared_warehouse):
    shutil.copy(shared_warehouse, bare.db)
    return bare


@pytest.mark.slow
def test_too_few_games_give_sentences_and_never_nan(chessq):
    """Each small case is a pool, and has a player of its own."""
    cases = [(name, tags) for name, games in TINY.items() for tags in games]
    chessq.load(
        "".join(pgn(moves(n), Event=name, Black=name, **tags) for n, (name, tags) in enumerate(cases))
    )
    chessq.rows("update games set pool = event")
    with reading(chessq.db) as connection:
        sections = build(connection, Filters(), list(TINY), list(BREAKDOWNS), with_paper=True)
    for section in sections:
        section.shown = True
    text, *others = (str(render(sections, kind, "", True)) for kind in ["table", "json", "html"])
    predicted = [chessq("predict", 2100, 2000, "--pool", name).out for name in TINY]
    assert not NOT_A_NUMBER.search(" ".join([text, *others, *predicted]))
    assert not re.search(r"(?<![\d,])1 (games|dots|rows)", text)
    assert text.count("No verdict") == len(TINY)


@pytest.mark.slow
def test_no_games_give_a_sentence(chessq):
    chessq.load(pgn(Result="*"))
    texts = [chessq("report", "--by", "year", "-f", kind).prose for kind in ["table", "html", "json"]]
    texts += [chessq("report", "--player", "beta").prose, chessq("predict", 2100, 2000, status=1).prose]
    assert "no rated games" in texts[0]
    assert not NOT_A_NUMBER.search(" ".join(texts))


@pytest.mark.slow
def test_the_whole_report(filled, snapshot):
    text = filled("report", "--by", "year", "--by", "opening", "--by", "year").out
    assert re.findall("The fit by (.*)", text) == ["year", "opening"]
    assert text.startswith("Pools")
    assert re.findall("Verdict: (.*)", text) == ["otb (FIDE ratings)"]
    speeds = re.findall(r"(?m)^(Classical|Blitz|All speeds) +([\d,]+)", text)
    assert speeds == [("Classical", "1,500"), ("Blitz", "500"), ("All speeds", "2,000")]
    assert re.search("Left out: unknown rating +1", text)
    assert text == snapshot


@pytest.mark.slow
def test_it_fits_80_columns_and_is_plain_when_piped(filled):
    by = [word for name in BREAKDOWNS for word in ("--by", name)]
    text = run("report", *by, "--player", "player7", "--paper").out + filled("status").out
    assert "Calibration" in text
    assert max(map(len, text.splitlines())) <= 80
    assert "\x1b" not in text
    assert "…" not in text


@pytest.mark.slow
def test_colour_obeys_no_color(chessq):
    coloured = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    assert "36m" in run("report", env=coloured).out
    assert "36m" not in run("report", env=coloured | {"NO_COLOR": "1"}).out


@pytest.mark.slow
def test_pools_are_kept_apart(filled):
    assert [(pool["pool"], pool["games"]) for pool in filled.json("report")["pools"]] == [
        ("otb", 2000),
        ("lichess blitz", 12),
    ]
    assert filled("report", "--pool", "Lichess Blitz").out.startswith("Verdict: lichess blitz")
    assert "pools stored are: lichess blitz, otb" in filled("report", "--pool", "x").prose
    assert filled.json("status")["left_out"] == [{"pool": "otb", "reason": "unknown rating", "games": 1}]


@pytest.mark.parametrize(
    ("options", "condition"),
    [
        (["--since", 2003, "--until", 2005], "year between 2003 and 2005"),
        (
            ["--min-rating", 2000, "--speed", "Blitz"],
            "least(white_elo, black_elo) >= 2000 and event != 'Open'",
        ),
        (
            ["--max-rating", 2000, "--event", "open"],
            "greatest(white_elo, black_elo) <= 2000 and event = 'Open'",
        ),
    ],
)
@pytest.mark.slow
def test_filters(filled, options, condition):
    games = filled.count(f"games where pool = 'otb' and white_elo is not null and {condition}")
    assert filled.json("report", *options)["pools"][0]["games"] == games


@pytest.mark.slow
def test_the_verdict_does_not_overclaim(bare):
    Path("one.pgn").write_text(re.sub(r'White "Player\d+', 'White "Hero', collection(200)))
    text = bare("report", "one.pgn").prose
    assert "too much doubt to judge Elo" in text
    assert "the sample is small and one player accounts for half the games" in text
    assert not bare.db.exists()


@pytest.mark.slow
def test_games_without_ratings_point_to_rate(chessq):
    chessq.load(pgn(WhiteElo=None, BlackElo=None))
    text = chessq("report").prose
    assert "`chessq rate`" in text
    assert "crawl" not in text


def test_predict_says_when_it_extrapolates(filled):
    assert "outside the data" not in filled("predict", 2100, 2000, "--pool", "otb").prose
    assert "outside the data" in filled("predict", 2800, 1500, "--pool", "otb").prose
    (far,) = filled.json("predict", 2800, 1500, "--pool", "otb")["pools"]
    assert (far["near_games"], far["near_low"], far["near_high"]) == (0, None, None)


@pytest.mark.slow
def test_the_demo_is_seeded_labelled_and_finds_what_was_simulated(bare):
    text = bare("demo", "--seed", 1, "--figures", "out/figures").out
    first, other = (bare.json("demo", "--seed", seed)["pools"][0]["elo_fit"] for seed in (1, 2))
    assert text.startswith("Simulated games")
    assert re.search(rf"Gap factor +{first['gap_factor']:.3f}", text)
    assert first["gap_factor"] != pytest.approx(other["gap_factor"])
    assert first["white_advantage_low"] < 35 < first["white_advantage_high"]
    assert not bare.db.exists()
    roots = [ElementTree.parse(path).getroot().tag for path in Path("out/figures").iterdir()]
    assert roots == ["{http://www.w3.org/2000/svg}svg"] * 6


def test_a_figure_format_needs_a_folder(bare):
    assert "--figures DIR" in bare("demo", "--figure-format", "png", status=2).err


@pytest.mark.slow
def test_two_thirds_of_a_week_in_2022_were_online(bare, corpus):
    (pool,) = bare.json("report", corpus / "twic" / "twic1427.pgn")["pools"]
    games = {row["speed"]: row["games"] for row in pool["verdict_by_speed"]}
    assert next(iter(games)) == "classical"
    assert games["online"] / pool["games"] == pytest.approx(2 / 3, abs=0.02)
