import io
import re
from types import SimpleNamespace

import pytest

from chessq.cli import progress
from chessq.cli.progress import Display

STEPS = [(0, "bytes", 0, 90e6), (10, "bytes", 30e6, 90e6), (40, "bytes", 90e6, 90e6)]
STEPS += [(41, "files", 1, 12), (101, "files", 3, 12), (102, "games", 2, None), (140, "games", 1902, None)]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_the_bar_on_a_terminal(clock, monkeypatch, snapshot):
    """Each frame is the last line drawn. Without colour, the bar is as long as what is done."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    frames = []
    with Display() as display:
        for clock.now, *step in STEPS:
            display.progress(*step)
            display.say("[bold]A note\x1b[2J")
            display._bar.refresh()
            frame = terminal.getvalue().rpartition("\x1b[2K")[2].rstrip()
            frames.append(frame if step[-1] else re.sub("^[━ ]{20}", "(pulsing)", frame))
    assert frames == snapshot
    assert terminal.getvalue().count("[bold]A note\\x1b[2J\n") == len(STEPS)
    assert re.search(
        r"\x1b\[\?25h.*\x1b\[2K$", terminal.getvalue(), re.DOTALL
    )  # the cursor is back, the bar gone


def test_elsewhere_a_line_now_and_then(clock, capsys):
    with Display() as display:
        for clock.now, *step in STEPS:
            display.progress(*step)
    assert capsys.readouterr().err.splitlines() == [
        "90 of 90 MB, 2.2 MB/s, 0:00:00 left",
        "3 of 12 files, 0.0 files/s, 0:04:30 left",
        "1,902 games, 50.0 games/s",
    ]
