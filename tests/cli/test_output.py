"""Nothing is overwritten, and text stays text."""

import csv
import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from chessq.cli import options
from chessq.cli.output import Target
from chessq.cli.render.markdown import as_markdown
from chessq.cli.sections.model import Section, Table
from chessq.crawler.errors import ChessqError
from tests.support.games import collection

HOSTILE = "=1+1 [bold]x[/red] \x1b[2J\x9b1m <script>alert(1)</script> '; drop table games; --"


@pytest.fixture(scope="module")
def hostile_warehouse(warehouse_of):
    games = collection(200).replace("Player3, X", HOSTILE)
    return warehouse_of(games, "<img src=x>![b](c)|\x1b.pgn", pool="<i>[/b]\x1b'")


@pytest.fixture
def hostile(bare, hostile_warehouse):
    shutil.copy(hostile_warehouse, bare.db)
    return bare


@pytest.mark.parametrize(
    "arguments", [["report", "--player", HOSTILE], ["sql", "select distinct white from games"]]
)
@pytest.mark.slow
def test_names_are_shown_as_they_are_but_for_escapes(hostile, arguments):
    text = hostile(*arguments).prose
    assert "[bold]x[/red] \\x1b[2J\\x9b1m <script>" in text
    assert hostile.count() == 200


@pytest.mark.slow
def test_no_output_holds_a_terminal_escape(hostile):
    commands = [["report", "--player", HOSTILE], ["status"], ["predict", 2000, 2000], ["sql", "from games"]]
    outputs = [hostile(*command, "-f", kind) for command in commands for kind in ["table", "json"]]
    outputs += [hostile("sql", "from games", "-f", "csv"), hostile("import", "\x1b[2J", status=1)]
    outputs += [
        hostile("report", "--pool", HOSTILE),
        hostile("sql", "select white::int from games where white < 'A'", status=1),
    ]
    assert not any(re.search("[\x1b\x9b]", output.out + output.err) for output in outputs)


@given(
    st.text("ab1. #*_-+=`~|<>&;![]():/\\$", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)
)
@example("![a](b) <script> &amp; **bold** _it_ `code` a|b [x]: y")
@example("1. a")
@example("---")
def test_markdown_keeps_text_as_text(text):
    markdown = as_markdown([Section(text, text, Table([text, ""], [[text, ""]], footnote=text))], text)
    page = LexborHTMLParser(MarkdownIt("js-default", {"html": True}).render(markdown))
    shown = [node for node in page.css("body *") if node.tag not in ("table", "thead", "tbody", "tr")]
    assert [node.tag for node in shown] == ["h1", "h2", "p", "th", "th", "td", "td", "p"]
    assert {node.text() for node in shown} == {text, ""}


def test_a_lists_csv_keeps_text_as_text():
    records = [{"name": HOSTILE, "change": -1.5}, {"name": "A, B", "change": None}]
    Target(Path("list.csv"), Path("none"), None, options.Lists).emit([Section("", pool="@", records=records)])
    header, first, second = csv.reader(Path("list.csv").read_text().splitlines())
    assert (header, second) == (["pool", "name", "change"], ["'@", "A, B", ""])
    assert (first[1][:5], first[2]) == ("'=1+1", "-1.5")
    assert "\x1b" not in first[1]


@pytest.mark.parametrize(
    ("name", "asked", "kind"),
    [
        ("r.html", None, "html"),
        ("R.HTM", None, "html"),
        ("r.md", None, "markdown"),
        ("r.json", None, "json"),
        ("r.txt", None, "table"),
        ("report", None, "table"),
        (os.devnull, None, "table"),
        ("r.html", "json", "json"),
        ("r.pdf", "table", "table"),
    ],
)
def test_the_format_follows_the_name(name, asked, kind):
    assert Target(Path(name), Path("none"), asked).format == kind


@pytest.mark.parametrize("name", ["r.pdf", "r.docx", "r.png", "r.csv", "r.html.gz"])
def test_a_name_that_cannot_be_honoured_is_refused(name):
    with pytest.raises(ChessqError, match=f"cannot write a {Path(name).suffix} file"):
        Target(Path(name), Path("none"), None)


def test_every_command_goes_by_the_name(hostile):
    commands = [["report"], ["demo"], ["status"], ["predict", 2000, 2000], ["elo", 2000, 2000], ["players"]]
    for command in [*commands, ["rate"], ["backtest"], ["sql", "select 1"]]:
        assert "cannot write a .pdf" in hostile(*command, "-o", "out.pdf", status=1).err
    assert not Path("out.pdf").exists()
    hostile("sql", "select 1 as one", "-o", "out.csv")
    hostile("elo", 2000, 2000, "-o", "out.md")
    assert Path("out.csv").read_text() == "one\n1\n"
    assert Path("out.md").read_text().startswith("## ")


def test_a_loop_of_links_gets_a_message(chessq):
    Path("loop").symlink_to("loop")
    assert "Cannot write loop" in chessq("status", "-o", "loop", status=1).err


def test_exports(hostile):
    query = "select distinct white, -1 as \"=n\", 'nan'::double as odd from games where white < 'A'"
    assert hostile.json("sql", query) == [{"white": HOSTILE, "=n": -1, "odd": None}]
    header, row = csv.reader(io.StringIO(hostile("sql", query, "-f", "csv").out))
    assert (header[1], row[0][:5], row[1]) == ("'=n", "'=1+1", "-1")
    hostile("sql", query, "-f", "parquet", "-o", "out.parquet")
    with duckdb.connect() as connection:
        assert connection.execute("select white from 'out.parquet'").fetchall() == [(HOSTILE,)]


@pytest.mark.slow
def test_the_page_in_a_browser(hostile, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not browser:
        pytest.skip("no Chromium on PATH")
    hostile("report", "--player", HOSTILE, "--paper", "-o", "page.html")
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path / 'profile'}"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    shown = subprocess.run(
        [browser, *flags, "--dump-dom", (tmp_path / "page.html").as_uri()], capture_output=True, timeout=120
    )
    page = LexborHTMLParser(shown.stdout)
    figures = [figure.attributes["aria-label"][:9] for figure in page.css("figure:has(> svg)")]
    assert figures == ["Rating ov", *(f"Figure {number}." for number in range(1, 7))]
    assert len(page.css("table")) == 11  # so few games make no table by opponent or by year
    assert "<script>alert(1)</script>" in page.css_first("h2").text()
    assert not page.css("script, img, i, link, [src]")
    assert str(tmp_path) not in page.html


def test_output_never_overwrites_an_input_or_a_warehouse(chessq):
    chessq.load(collection(20))
    Path("in").mkdir()
    Path("in/a.pgn").write_text(collection(3))
    Path("table.csv").write_text("a\n1\n")
    Path("link").symlink_to("games.pgn")
    shutil.copy(chessq.db, "other.db")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    for *command, target in [
        ["report", "chessq.duckdb"],
        ["report", "chessq.duckdb.wal"],
        ["report", "games.pgn"],
        ["report", "games.pgn", "link"],
        ["report", "games.pgn", "chessq.duckdb"],
        ["report", "in", "--format", "table", "in/a.pgn"],
        ["status", "other.db"],
        ["demo", "chessq.duckdb"],
        ["sql", "from 'tab*.csv'", "table.csv"],
    ]:
        assert "would overwrite" in chessq(*command, "--output", target, status=1).err
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_a_failed_export_leaves_the_old_file(chessq):
    Path("out.csv").write_text("old")
    chessq(
        "sql",
        "select if(range < 500000, 1, error('late')) from range(600000)",
        "-f",
        "csv",
        "-o",
        "out.csv",
        status=1,
    )
    assert sorted(path.name for path in Path().iterdir()) == ["chessq.duckdb", "out.csv"]
    assert Path("out.csv").read_text() == "old"
    assert "Cannot write" in chessq("status", "-o", "no/where", status=1).err


@pytest.mark.parametrize(
    "query",
    [
        "delete from games",
        "create table mine as select 1; select 1",
        "copy games to 'x.csv'; select 1",
        "explain analyze copy games to 'x.csv'",
        "attach 'x.csv'; select 1",
    ],
)
def test_sql_is_read_only(chessq, query):
    assert "read-only" in chessq("sql", query, status=1).err
    assert not Path("x.csv").exists()


def test_sql_takes_the_filters(chessq):
    chessq.load(collection(120))
    assert chessq.json(
        "sql", " -- late\nset variable since = 2010; select count(*) as n from rated_games;"
    ) == [{"n": 20}]


def test_sql_can_pivot(chessq):
    chessq.load(collection(120))
    assert chessq.json("sql", "pivot (select pool, year from games) on year using count(*)")[0]["2003"] == 10


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "report --by month",
        "report --player carlsen",
        "players --top 2",
        "predict carlsen 2000",
        "rate --top 2",
    ],
)
def test_a_document_gives_no_tips_and_no_doubts_about_its_own_sources(stocked, command):
    stocked.load(collection(30, seed=5).replace("[White ", '[Site "Chess.com"]\n[White '), name="more.pgn")
    stocked(*command.split(), "--output", "paper.md")
    assert not re.findall(r"`.*`|have not seen|docs/|pass this on", Path("paper.md").read_text())
