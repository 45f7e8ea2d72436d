"""Shows progress and messages on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from ..crawler.watcher import Unit, Watcher
from .text import harmless, tell

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 30


class Display(Watcher):
    """A bar in a terminal, and elsewhere a line now and then."""

    def __init__(self) -> None:
        self.has_failed = False
        self._bar: Progress | None = None
        self._started = self._logged = time.monotonic()
        self._unit: Unit | None = None
        self._first = self._done = 0

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            self._bar = Progress(
                BarColumn(20), TextColumn("{task.description}"), console=Console(stderr=True), transient=True
            )
            self._task = self._bar.add_task("Starting", total=None)
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def say(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(harmless(message), highlight=False)
        else:
            tell(message)

    def fail(self, message: str) -> None:
        self.has_failed = True
        self.say(message)

    def progress(self, unit: Unit, done: int, total: int | None) -> None:
        now = time.monotonic()
        if unit != self._unit or done < self._done:
            self._unit, self._first, self._started = unit, done, now
            if self._bar:  # a task cannot forget its total
                self._bar.remove_task(self._task)
                self._task = self._bar.add_task("", total=total)
        self._done = done
        if self._bar:
            self._bar.update(self._task, completed=done, total=total, description=self._describe(total, now))
        elif now - self._logged >= _LOG_SECONDS:
            self._logged = now
            tell(self._describe(total, now))

    def _describe(self, total: int | None, now: float) -> str:
        scale, unit = (1e6, "MB") if self._unit == "bytes" else (1, self._unit)
        text = f"{self._done / scale:,.0f}{f' of {total / scale:,.0f}' if total else ''} {unit}"
        if self._done > self._first and now > self._started:
            rate = (self._done - self._first) / (now - self._started)
            text += f", {rate / scale:,.1f} {unit}/s"
            if total:
                minutes, seconds = divmod(round(max(total - self._done, 0) / rate), 60)
                text += f", {minutes // 60}:{minutes % 60:02}:{seconds:02} left"
        return text


@contextmanager
def simulating() -> Iterator[Callable[[float], None]]:
    """Gives a function to tell of each share of the work. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing it out", total=1)
        yield lambda share: bar.advance(task, share)
