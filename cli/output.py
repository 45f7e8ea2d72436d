"""Writes results to stdout or a file: never over an input, and never half a file."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, get_args

import typer

from ..crawler.errors import ChessqError
from .options import Documents
from .render import render
from .sections.model import Section, detailed
from .text import counted, tell

_SUFFIXES = {
    "table": [".txt", ".text", ".log", ".out", ""],
    "json": [".json"],
    "markdown": [".md", ".markdown"],
    "html": [".html", ".htm"],
    "csv": [".csv"],
    "parquet": [".parquet"],
}


class Target:
    """Where a command's result goes. It is the only way to write, so no command can forget its checks.

    It refuses the warehouse, any other DuckDB file, and the files that the warehouse's games came from.
    `format` is the one asked for, or else the one among those `offered` that the file's name promises.
    """

    _figures: tuple[Path, str] | None = None

    def __init__(self, path: Path | None, db: Path, asked: str | None, offered: Any = Documents) -> None:
        self.path, self.db = path, db
        if path is not None:
            _check_links(path)
        self.protect([db, Path(f"{db}.wal")])
        if path is not None and path.is_file():
            from ..warehouse.load.reading import source_files

            with path.open("rb") as file:
                if file.read(12)[8:] == b"DUCK":
                    raise ChessqError(f"--output would overwrite {path}, which is a DuckDB database.")
            self.protect(source_files(db))
        self.format = asked or _format_of(path, get_args(offered))

    def with_figures(self, folder: Path | None, kind: str | None) -> Self:
        if kind and not folder:
            raise typer.BadParameter(
                "name a folder for the figures with --figures DIR.", param_hint="--figure-format"
            )
        self._figures = folder and (folder, kind or "svg")
        return self

    @property
    def is_data(self) -> bool:
        """Data is for programs and holds every pool, where a document shows only the largest."""
        return self.format in ("json", "csv", "parquet")

    def protect(self, inputs: Iterable[Path]) -> None:
        """Refuse to go on if the target is one of these files."""
        if self.path is None:
            return
        for guarded in inputs:
            if os.path.realpath(self.path) == os.path.realpath(guarded) or (
                self.path.exists() and guarded.exists() and self.path.samefile(guarded)
            ):
                raise ChessqError(f"--output would overwrite {guarded}, which is an input or the warehouse.")

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A path to write to, which takes the target's place once it is complete."""
        target = self.path
        assert target is not None
        if _is_device(target):
            yield target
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

    def emit(self, sections: Sequence[Section], *, title: str = "") -> None:
        """The title heads a Markdown or HTML document."""
        if self._figures:
            self._write_figures(sections, *self._figures)
        self.write(render(sections, self.format, title, for_file=self.path is not None))

    def _write_figures(self, sections: Sequence[Section], folder: Path, kind: str) -> None:
        """Those that the report shows, and the paper's for the largest pool even where it leaves them out."""
        from .render.figures import as_image

        largest = next((section.pool for section in sections if section.pool is not None), None)
        chosen = [*detailed(sections), *(section for section in sections if section.pool == largest)]
        files = {folder / f"{plot.name}.{kind}": plot for section in chosen for plot in section.plots}
        self.protect(files)
        for path, plot in files.items():
            folder.mkdir(parents=True, exist_ok=True)
            Target(path, self.db, kind).write(as_image(plot, kind))
            plot.link = Path(os.path.relpath(path, self.path and self.path.parent)).as_posix()
        tell(f"Wrote {counted(len(files), 'figure')} to {folder}.")


def _is_device(path: Path) -> bool:
    """A pipe or a device, which must be written to and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _check_links(path: Path) -> None:
    try:
        path.stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise ChessqError(f"Cannot write {path}: {error.strerror}.") from error


def _format_of(path: Path | None, offered: Sequence[str]) -> str:
    if path is None:
        return "table"
    suffix = path.suffix.lower()
    for kind in offered:
        if suffix in _SUFFIXES[kind]:
            return kind
    if _is_device(path):
        return "table"
    endings = ", ".join(_SUFFIXES[kind][0] for kind in offered)
    lines = [
        f"This command cannot write a {suffix} file. End the name in one of {endings}, or give --format."
    ]
    if suffix == ".pdf":
        lines.append(f"For a PDF, write {path.with_suffix('.html')} and print it from a browser.")
    raise ChessqError(*lines)
