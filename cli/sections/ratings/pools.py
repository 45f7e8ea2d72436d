"""What `rate` and `backtest` do alike with several pools, or with none."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from duckdb import DuckDBPyConnection as Connection

from ....warehouse import Row
from ....warehouse.filters import Filters
from ....warehouse.query import ratings, statistics
from .. import sample
from ..model import Section
from ..words import other_pools


@dataclass
class Visit:
    sections: list[Section] = field(default_factory=list)
    left_out: list[Row] = field(default_factory=list)  # in the pools that were visited
    others: list[str] = field(default_factory=list)  # the pools that were not


def visit(
    connection: Connection,
    sections_of: Callable[[str], Sequence[Section]],
    every_pool: bool,
    among: Collection[str] | None = None,
) -> Visit:
    """Narrows the filters to one pool after another, the largest first, so that no two need memory at once.

    Unless `every_pool`, it stops at the first that gives any sections.
    """
    found = Visit()
    for pool, games in ratings.pool_sizes(connection).items():
        if among is not None and pool not in among:
            continue
        if found.sections and not every_pool:
            found.others += [pool] if games else []
            continue
        statistics.apply_filters(connection, Filters(pool=pool))
        found.left_out += ratings.left_out(connection)
        for section in sections_of(pool) if games else []:
            section.pool = pool
            found.sections.append(section)
    return found


def others(pools: Sequence[str]) -> list[Section]:
    """Points to the pools that are not shown."""
    sentence = "Pools are never mixed, and this is the largest."
    return [Section("Other pools", sentence, advice=other_pools(pools))] if pools else []


def no_games(connection: Connection, filters: Filters, sentence: str, left_out: Sequence[Row]) -> Section:
    if filters != Filters() and (stored := statistics.stored_pools(connection)):
        sentence += f" The filters may be too narrow. The pools stored are: {', '.join(stored)}."
    return Section("No games", sentence, sample.left_out(left_out), data={"pools": [], "left_out": left_out})
