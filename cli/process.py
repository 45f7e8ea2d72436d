"""Fits the process to how it was started: with streams that may be closed, and signals that may end it."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from ..crawler.errors import ChessqError

_REQUESTS_TO_END = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _ClosedOutput(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, _: object) -> int:
        raise ChessqError("Standard output is closed, so the result has nowhere to go. Try --output FILE.")


def spare_the_collector() -> None:
    """A command makes few cycles, and Python's searches for them take a tenth of a second in all."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


@contextmanager
def sound_streams() -> Iterator[None]:
    """A closed stdin is empty, a closed stderr is silent, and a closed stdout fails only when it is used."""
    # Each gets its number back, in order, or the next file opened would be written to in its place.
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.FileIO(os.devnull))
    if sys.stdout is None:
        os.open(os.devnull, os.O_WRONLY)
        sys.stdout = io.TextIOWrapper(_ClosedOutput(), write_through=True)  # pyright: ignore[reportArgumentType]
    if sys.stderr is None:
        sys.stderr = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # already reported; Python would try again as it exits, and complain
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """SIGTERM and SIGHUP unwind the command, so it keeps its games and removes its temporary folders."""
    # A signal that is ignored, as under nohup, stays so.
    taken = [number for number in _REQUESTS_TO_END if signal.getsignal(number) == signal.SIG_DFL]
    is_ending = False

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal is_ending
        if is_ending:  # these often come twice, and the second would cut the tidying short
            return
        is_ending = True
        on_ctrl_c = signal.getsignal(signal.SIGINT)  # asyncio has one of its own
        (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(signal.SIGINT, frame)

    for number in taken:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
