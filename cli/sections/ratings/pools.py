"""What `rate` and `backtest` do alike with several pools, or with none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from duckdb import DuckDBPyConnection as Connection

from ....warehouse import Row
from ....warehouse.query import statistics
from ....warehouse.query.statistics import Filters
from .. import sample
from ..model import Section


def by_pool(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """The rows of each pool, from which the column `pool` is taken."""
    pools = defaultdict(list)
    for row in rows:
        pools[row.pop("pool")].append(row)
    return pools


def others(pools: Sequence[str]) -> list[Section]:
    """Points to the pools after the first, which is the only one shown."""
    sentence = (
        f"Pools are never mixed, and this is the largest. `--pool` shows another: {', '.join(pools[1:])}."
    )
    return [Section("Other pools", sentence)] if pools[1:] else []


def no_games(connection: Connection, filters: Filters, sentence: str, left_out: Sequence[Row]) -> Section:
    if filters != Filters() and (stored := statistics.stored_pools(connection)):
        sentence += f" The filters may be too narrow. The pools stored are: {', '.join(stored)}."
    return Section("No games", sentence, sample.left_out(left_out), data={"pools": [], "left_out": left_out})
