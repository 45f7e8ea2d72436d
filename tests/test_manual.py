"""The manual's offline commands and queries run, and it leaves out no command or option."""

import re
import shlex
from itertools import pairwise
from pathlib import Path

import duckdb
import pytest
import typer

from chessq.cli.main import app
from tests.support.games import collection, manual_games

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text(encoding="utf-8"))]


COMMANDS = [
    line
    for block in blocks("sh")
    for line in block.splitlines()
    if line.startswith("chessq ") and not re.match(r"chessq (crawl|import https)", line)
]


# What each command must say, on its streams or in the file that it writes.
SAYS = {
    "import": r"Read [1-9]\d* games?: [1-9]\d* new",
    "remove": r"961 games went, and 0 remain",
    "status": r"holds 961 games",
    "report": r"Elo expect|\"gap_factor\": \d",
    "player": r"^Player: \S+.* scored .*their rating.*\([-+]0\.\d{3} a game\)",
    "demo": r"Real games.*CC BY-SA",
    "event": r"Last game|Standings",
    "check": r"Nothing looks wrong in 2 games",
    "predict": r"\d%|\"win\": 0\.\d",
    "players": r"Strength|\"strength\": \d",
    "backtest": r"Glicko-2|glicko2",
    "rate": r"Deviation|deviation",
    "elo": r"K is \d\d",
    "sql": r"otb|count_star\(\)\W+2",
}


@pytest.mark.slow
@pytest.mark.parametrize("command", dict.fromkeys(COMMANDS))
def test_commands(stocked, command):
    name, *arguments = shlex.split(command, comments=True)[1:]
    Path("games.pgn").write_text(manual_games() + collection(3, seed=2))
    Path("more-games").mkdir()
    Path("more-games/a.pgn").write_text(collection(5, seed=3))
    Path("club.csv").write_text(
        "White,Black,WhiteElo,BlackElo,Outcome\nAna,Urh,1500,1400,1-0\nUrh,Ana,,,1-0\n"
    )
    result = stocked(name, *arguments)
    written = [Path(file).read_text() for flag, file in pairwise(arguments) if flag in ("-o", "--output")]
    kind = "player" if name == "report" and "--player" in arguments else name
    assert re.search(SAYS[kind], " ".join([result.prose, result.err, *written]))


@pytest.mark.slow
def test_the_first_screen_shows_what_the_demos_games_give(bare):
    """Each line under a command stands in its output, and in that order."""
    (screen,) = re.findall(r"(?s)```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"))
    steps = [step.splitlines() for step in screen.split("$ chessq ")[1:]]
    assert [command.split()[0] for command, *lines in steps if lines] == [
        "report",
        "predict",
        "event",
    ]
    for command, *lines in steps:
        shown = ".*".join(re.escape(" ".join(line.split())) for line in lines)
        assert re.search(shown, bare(*shlex.split(command)).prose), command
    assert Path("figures/odds.png").exists()


@pytest.mark.slow
def test_each_query_gives_rows_and_leaves_no_variable_set(stocked):
    with duckdb.connect(stocked.db, read_only=True) as connection:
        for block in blocks("sql"):
            results = [
                connection.execute(statement).fetchall() for statement in connection.extract_statements(block)
            ]
            assert any(results), block
            assert connection.execute("from duckdb_variables()").fetchall() == [], block


def test_the_python_example(stocked, capsys):
    (example,) = blocks("python")
    exec(example)
    assert re.fullmatch(
        r"otb: in 720 classical games, 100 rating points play like \d+\n", capsys.readouterr().out
    )


def test_every_command_and_option_is_in_the_manual():
    def words(name, command):
        yield name
        options = (option for option in command.params if not getattr(option, "hidden", False))
        yield from (flag for option in options for flag in option.opts if flag.startswith("--"))
        for child_name, child in getattr(command, "commands", {}).items():
            assert child_name in child.help.partition("\b")[2]  # an example
            yield from words(f"{name} {child_name}", child)

    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES[1:])
    assert [word for word in words("chessq", typer.main.get_command(app)) if word not in manual] == []


def test_the_manual_is_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in PAGES) <= 18_700


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
                anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {file}#{anchor}"
