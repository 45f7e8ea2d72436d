"""Replays a rating system over the selected games, and runs the backtest."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection as Connection

from .. import Row
from ..database import literal
from .statistics import answer, share_work, shared_views

_GAMES = {"pool_sites", "aliases", "rating_candidates"}
_CUTS = {"daily_counts", "holdout", "gap_counts", "backtest_cuts"}
_TRIALS = {"held_out_forecasts", "elo_trials", "glicko2_trial"}


@dataclass(frozen=True)
class Rules:
    system: str  # glicko2 or elo
    period: str  # day, week or month
    k: float | None = None  # Elo's; None stands for FIDE's rule

    def call(self, macro: str) -> str:
        """The call of this system's `ratings` or `history` macro."""
        k = "" if self.k is None else f"k := {float(self.k)}, "
        return f"{self.system}_{macro}({k}period := {literal(self.period)})"


def summaries(connection: Connection, rules: Rules) -> list[Row]:
    """What each pool's ratings rest on, the largest pool first. Call it before the others here."""
    share_work(connection, _GAMES)
    return answer(connection, f"from rating_summary({literal(rules.period)})")


def left_out(connection: Connection) -> list[Row]:
    return answer(
        connection,
        "select pool, left_out as reason, count(*) as games from rating_candidates "
        "where left_out is not null group by all order by pool, games desc, reason",
    )


def pools_of(connection: Connection, players: Sequence[int]) -> set[str]:
    query = "select distinct pool from games_to_rate where white_player in $keys or black_player in $keys"
    return {row["pool"] for row in answer(connection, query, {"keys": list(players)})}


def keep_to(connection: Connection, pools: Sequence[str]) -> None:
    """Spare the replays all other pools from here on, where only these will be shown."""
    for table in shared_views(connection) & {"rating_candidates", *_CUTS}:
        connection.execute(f"delete from temp.{table} where not list_contains(?, pool)", [list(pools)])


def ratings(connection: Connection, rules: Rules) -> list[Row]:
    share_work(connection, ["rating_groups"])  # first, so that it does not need its memory beside the replay
    return answer(
        connection,
        f"select listed.*, group_number from {rules.call('ratings')} as listed "
        "join rating_groups using (pool, player) order by pool, rank, name, player",
    )


def history(connection: Connection, rules: Rules, players: Sequence[int]) -> list[Row]:
    return answer(
        connection,
        f"from {rules.call('history')} where list_contains(?, player) order by pool, starts_on nulls first",
        [list(players)],
    )


def overshoots(connection: Connection, rules: Rules) -> list[Row]:
    if rules.k is None:
        return []
    return answer(connection, f"from elo_overshoots({float(rules.k)}, {literal(rules.period)})")


def backtest_pools(connection: Connection, period: str) -> list[Row]:
    """The pools that can be backtested, the largest first. Call it before `backtest`."""
    connection.execute("set variable period = ?", [period])
    share_work(connection, _GAMES | _CUTS)
    return answer(connection, "from backtest_summary()")


def backtest(connection: Connection) -> tuple[list[Row], list[Row]]:
    """The forecasters' scores, and the calibration."""
    share_work(connection, _TRIALS)
    return answer(connection, "from backtest"), answer(connection, "from backtest_calibration()")
