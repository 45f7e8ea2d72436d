"""Files, folders and standard input."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, cast

from ..batch import Batch
from ..errors import FileError
from ..watcher import Watcher
from .reader import FileReader
from .streams import Stream
from .text import decode
from .unpack import holds_games

STDIN = "-"


def find_files(given: Sequence[str], watcher: Watcher) -> list[Path]:
    """The files named and those in the folders named, each once."""
    found: list[Path] = []
    for path in map(Path, given):
        if not os.path.isdir(path):  # noqa: PTH112 (this never raises)
            found.append(path)
            continue
        inside = []
        for folder, folders, names in os.walk(path, onerror=lambda error: watcher.fail(f"{error}.")):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            inside += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
        others = [file for file in inside if not holds_games(file.name)]
        found += [file for file in inside if holds_games(file.name)]
        if len(others) == len(inside):
            watcher.fail(
                f"{path} holds no PGN, table, workbook or JSON file, packed or not; export games as PGN."
            )
        elif others:
            watcher.say(f"{path}: passed over {len(others):,} other file(s), such as {others[0].name}.")
    return list(dict.fromkeys(found))


def read_files(paths: Sequence[Path], reader: FileReader) -> Iterator[Batch]:
    """Every file's games. A file that fails is reported, and the others are still read."""
    total = sum(path.stat().st_size for path in paths if os.path.isfile(path))  # noqa: PTH113
    done = unchanged = 0

    def counted(file: BinaryIO) -> Stream:
        def fill(buffer: memoryview) -> int:
            nonlocal done
            size = file.readinto(buffer)  # pyright: ignore[reportAttributeAccessIssue]
            done += size
            reader.watcher.progress("bytes", done, total or None)
            return size

        return Stream(fill)

    for path in paths:
        try:
            if str(path) == STDIN:
                yield from reader.read("stdin", counted(sys.stdin.buffer), None)
                continue
            with path.open("rb", buffering=0) as file:
                status = os.fstat(file.fileno())
                is_regular = stat.S_ISREG(status.st_mode)
                version = (
                    f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if is_regular else None
                )
                name = decode(os.fsencode(path.resolve() if is_regular else path))
                if reader.is_done(name, version):
                    unchanged += 1
                    done += status.st_size
                else:
                    yield from reader.read(name, counted(cast(BinaryIO, file)), version)
        except OSError as error:
            reader.watcher.fail(f"{path} cannot be read: {error.strerror}.")
        except FileError as error:
            reader.watcher.fail(f"{'Standard input' if str(path) == STDIN else path} {error}.")
    if unchanged:
        reader.watcher.say(f"{unchanged:,} file(s) unchanged since the last import, and not read again.")
