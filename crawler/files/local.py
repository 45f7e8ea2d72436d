"""Files, folders and standard input."""

import os
import stat
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from io import FileIO
from itertools import chain, groupby
from pathlib import Path

from ..batch import Batch
from ..errors import FileError
from ..formats.pgn.reader import warm_up
from ..formats.tables.headings import NoGamesError
from ..streams.opened import FileStream
from ..streams.stream import Stream, stream_of
from ..streams.text import decode
from ..streams.turns import in_turns
from ..streams.unpack import PACKED_SUFFIXES, PAGE_SUFFIXES, holds_games
from ..watcher import Unit, Watcher
from .reader import FileReader

STDIN = "-"
MAX_FILES_AT_ONCE = 4
_NAMING_BYTES = 1 << 23  # stored names depend on it
_IN_OUR_PAGES = b"content=\"default-src 'none'; style-src 'unsafe-inline'\""
_PGN_ENDINGS = (".pgn", *(f".pgn{suffix}" for suffix in PACKED_SUFFIXES - {".zip"}))


def find_files(given: Sequence[str], watcher: Watcher) -> dict[Path, bool]:
    """The files named and those in the folders named, each once, and whether it was named itself."""
    found: dict[str, tuple[Path, bool]] = {}
    for path in map(Path, given):
        if not os.path.isdir(path):  # noqa: PTH112 (this never raises)
            found[STDIN if str(path) == STDIN else os.path.realpath(path)] = path, True
            continue
        wanted, others = [], []
        for file in _files_under(path, watcher):
            is_wanted = holds_games(file.name) and not _is_special(file) and not _is_our_page(file)
            (wanted if is_wanted else others).append(file)
        for file in wanted:
            found.setdefault(os.path.realpath(file), (file, False))
        if not wanted:
            watcher.fail(
                f"{path} holds no PGN, table, workbook, TRF, page or JSON file; export games as PGN."
            )
        elif others:
            watcher.say(f"{path}: passed over {len(others):,} other file(s), such as {others[0].name}.")
    return dict(found.values())


def _files_under(top: Path, watcher: Watcher) -> Iterator[Path]:
    """The files that are not hidden. A link to a folder is followed, unless it leads back or further up."""
    seen = set(Path(os.path.realpath(top)).parents)
    for folder, folders, names in os.walk(
        top, onerror=lambda error: watcher.fail(f"{error}."), followlinks=True
    ):
        real = Path(os.path.realpath(folder))
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def _is_special(path: Path) -> bool:
    """Whether this is a pipe, a socket or a device, from which a read may never return."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113


def _is_our_page(path: Path) -> bool:
    """A page that chessq wrote may lie beside the games. Its tables would count them a second time."""
    if path.suffix.lower() in PAGE_SUFFIXES:
        with suppress(OSError), path.open("rb") as file:
            return _IN_OUR_PAGES in file.read(400)
    return False


def read_files(files: Mapping[Path, bool], reader: FileReader, at_once: int | None = None) -> Iterator[Batch]:
    """Every file's games. A file that fails is reported, and the others are still read.

    With cores to spare, PGN files are read side by side. Messages still come in the order of the files.
    """
    at_once = at_once or min(max((os.cpu_count() or 1) // 2, 1), MAX_FILES_AT_ONCE)
    run = _Run(reader, sum(path.stat().st_size for path in files if os.path.isfile(path)))  # noqa: PTH113
    for is_pgn, group in groupby(files, _is_pgn_file):
        paths = list(group)
        if is_pgn and min(at_once, len(paths)) > 1:
            yield from _side_by_side(run, paths, at_once)
        else:
            for path in paths:
                yield from run.read(path, reader.watcher, is_named=files[path])
    if run.without_games:
        tell = reader.watcher.fail if len(run.without_games) == len(files) else reader.watcher.say
        tell(f"Passed over {len(run.without_games):,} file(s) with no games, such as {run.without_games[0]}.")
    if run.unchanged:
        reader.watcher.say(
            f"{len(run.unchanged):,} file(s) unchanged since the last import, and not read again."
        )


def _is_pgn_file(path: Path) -> bool:
    """A table takes much memory, and a pipe may stall, so those are read alone."""
    return path.name.lower().endswith(_PGN_ENDINGS) and not _is_special(path)


def _named_by_content(pipe: str, stream: Stream) -> tuple[str, Stream]:
    """One pipe may carry many files, so each is a source of its own. Its first bytes name it."""
    start = memoryview(bytearray(_NAMING_BYTES))
    start = start[: stream.fill(start)].tobytes()
    name = f"{pipe}/{sha256(start).hexdigest()[:12]}{''.join(Path(pipe).suffixes)}"
    return name, stream_of(chain([start], stream.chunks()), stream)


def _side_by_side(run: "_Run", paths: Sequence[Path], at_once: int) -> Iterator[Batch]:
    warm_up(run.reader.watcher.say)  # not among the held messages, which come after the wait
    held = [_HeldMessages(run.reader.watcher) for _ in paths]
    try:
        yield from in_turns(
            (run.read(*pair, is_named=True) for pair in zip(paths, held, strict=True)), at_once
        )
    finally:
        for messages in held:
            messages.release()


@dataclass
class _HeldMessages(Watcher):
    """A watcher that keeps what it is told until `release`."""

    watcher: Watcher
    messages: list[tuple[Callable[[str], None], str]] = field(default_factory=list)

    def say(self, message: str) -> None:
        self.messages.append((self.watcher.say, message))

    def fail(self, message: str) -> None:
        self.messages.append((self.watcher.fail, message))

    def progress(self, unit: Unit, done: int, total: int | None) -> None:
        self.watcher.progress(unit, done, total)

    def release(self) -> None:
        for tell, message in self.messages:
            tell(message)


@dataclass
class _Run:
    """The reading of one list of files."""

    reader: FileReader
    total_bytes: int
    done_bytes: int = 0
    unchanged: list[Path] = field(default_factory=list)
    without_games: list[Path] = field(default_factory=list)  # found in a folder, such as a budget.xlsx
    lock: threading.Lock = field(default_factory=threading.Lock)

    def read(self, path: Path, watcher: Watcher, is_named: bool) -> Generator[Batch, None, None]:
        reader = replace(self.reader, watcher=watcher)
        try:
            is_stdin = str(path) == STDIN
            with FileIO(sys.stdin.fileno(), closefd=False) if is_stdin else FileIO(path) as file:
                status = os.fstat(file.fileno())
                if is_stdin or not stat.S_ISREG(status.st_mode):
                    name = "stdin" if is_stdin else decode(os.fsencode(path))
                    yield from reader.read(*_named_by_content(name, FileStream(file, self._advance)), None)
                    return
                version = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
                name = decode(os.fsencode(path.resolve()))
                if reader.is_done(name, version):
                    self.unchanged.append(path)
                    self._advance(status.st_size)
                else:
                    yield from reader.read(name, FileStream(file, self._advance), version)
        except OSError as error:
            watcher.fail(f"{path} cannot be read: {error.strerror}.")
        except FileError as error:
            if isinstance(error, NoGamesError) and not is_named:
                self.without_games.append(path)
            else:
                watcher.fail(f"{'Standard input' if str(path) == STDIN else path} {error}.")

    def _advance(self, size: int) -> None:
        with self.lock:
            self.done_bytes += size
            self.reader.watcher.progress("bytes", self.done_bytes, self.total_bytes or None)
