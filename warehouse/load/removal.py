"""Takes sources out of the warehouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..database import attached, reading, session
from . import commit, staging


@dataclass
class Removal:
    sources: list[str]
    games: int  # that no other source gives
    remaining: int
    waiting: int  # other sources whose copies of those games version 1 did not keep


def remove_sources(path: Path, choose: Callable[[Sequence[str]], list[str]], only_kept: bool) -> Removal:
    """`choose` picks from the stored sources. All of them go in one transaction, or none."""
    with reading(path) as connection:
        waits = dict(connection.execute("select source, read_by_version_1 from sources").fetchall())
    sources = choose(list(waits))
    with session() as connection:
        staging.prepare(connection)
        staging.stage(connection, [], {})
        with attached(connection, path, write=True):
            change = commit.commit(connection, sources, only_kept)
            ((remaining,),) = connection.execute("select count(*) from games").fetchall()
    others = sum(waits[source] for source in waits.keys() - sources)
    return Removal(sources, -change, remaining, others if any(map(waits.get, sources)) else 0)
