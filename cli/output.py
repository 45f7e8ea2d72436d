"""Writes results to stdout or a file: never over an input, and never half a file."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ..crawler.errors import ChessqError
from .sections.model import Row, Section

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection


def check_target(
    target: Path | None, protected: Iterable[Path], warehouse: "Connection | None" = None
) -> None:
    """Refuse a target that is protected, a DuckDB file, or a file that the warehouse's games came from."""
    if target is None:
        return
    if warehouse is not None:
        from ..warehouse.database import source_files

        protected = [*protected, *source_files(warehouse)]
    for path in protected:
        for guarded in (path, Path(f"{path}.wal")):
            if target.resolve() == guarded.resolve() or (
                target.exists() and guarded.exists() and target.samefile(guarded)
            ):
                raise ChessqError(f"--output would overwrite {guarded}, which is an input or the warehouse.")
    if target.is_file():
        with target.open("rb") as file:
            if file.read(12)[8:] == b"DUCK":
                raise ChessqError(f"--output would overwrite {target}, which is a DuckDB database.")


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """A path to write to, which takes the target's place once it is complete."""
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


def write(text: str, target: Path | None) -> None:
    if target is None:
        sys.stdout.write(text)
        sys.stdout.flush()
        return
    with whole_file(target) as draft:
        draft.write_text(text, encoding="utf-8")


def as_json(sections: Sequence[Section]) -> str:
    whole: Row = {}
    pools: dict[str, Row] = {}
    for section in sections:
        part = whole if section.pool is None else pools.setdefault(section.pool, {"pool": section.pool})
        part.update(section.data)
    if pools:
        whole["pools"] = list(pools.values())
    return json.dumps(whole, indent=2, default=str, allow_nan=False) + "\n"


def emit(sections: Sequence[Section], kind: str, target: Path | None) -> None:
    if kind == "json":
        write(as_json(sections), target)
    elif kind == "html":
        from .render.page import as_html

        write(as_html(sections), target)
    else:
        from .render.terminal import as_text

        write(as_text(sections, for_file=target is not None), target)
