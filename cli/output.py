"""Writes results to stdout or a file: never over an input, and never half a file."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..crawler.errors import ChessqError
from .render import render
from .sections.model import Section


class Target:
    """Where a command's result goes. It is the only way to write, so no command can forget its checks.

    It refuses the warehouse, any other DuckDB file, and the files that the warehouse's games came from.
    """

    def __init__(self, path: Path | None, db: Path) -> None:
        self.path = path
        self.protect([db, Path(f"{db}.wal")])
        if path is not None and path.is_file():
            from ..warehouse.database import source_files

            with path.open("rb") as file:
                if file.read(12)[8:] == b"DUCK":
                    raise ChessqError(f"--output would overwrite {path}, which is a DuckDB database.")
            self.protect(source_files(db))

    def protect(self, inputs: Iterable[Path]) -> None:
        """Refuse to go on if the target is one of these files."""
        if self.path is None:
            return
        for guarded in inputs:
            if self.path.resolve() == guarded.resolve() or (
                self.path.exists() and guarded.exists() and self.path.samefile(guarded)
            ):
                raise ChessqError(f"--output would overwrite {guarded}, which is an input or the warehouse.")

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A path to write to, which takes the target's place once it is complete."""
        target = self.path
        assert target is not None
        if target.exists() and not target.is_file() and not target.is_dir():
            yield target  # a pipe or a device, which must not be replaced
            return
        try:
            with TemporaryDirectory(prefix=".chessq-", dir=target.resolve().parent) as folder:
                draft = Path(folder, "draft")
                yield draft
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                if target.is_file():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target.resolve())
        except OSError as error:
            raise ChessqError(f"Cannot write {target}: {error.strerror}.") from error

    def write(self, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if self.path is None:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
            return
        with self.draft() as draft:
            draft.write_bytes(data)

    def emit(self, sections: Sequence[Section], kind: str) -> None:
        self.write(render(sections, kind, for_file=self.path is not None))
