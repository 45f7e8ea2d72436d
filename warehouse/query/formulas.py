"""Elo's and FIDE's arithmetic, which needs the macros but no games."""

from collections.abc import Sequence

from .. import Row
from ..file.database import rows, session
from ..file.definitions import needed_by, read_sql


def rating_period(rating: int, opponents: Sequence[int], **player: float | None) -> dict[str, list[Row]]:
    """`player` has score, k, games_played, age and peak, each of which may be None."""
    table = "create table opponents as select ?::integer as rating, unnest(?::integer[]) as opponent"
    with session() as connection:
        connection.execute(needed_by("base/formulas/elo_opponents", "base/formulas/elo_period"))
        connection.execute(table, [rating, list(opponents)])
        return {
            "opponents": rows(connection, read_sql("base/formulas/elo_opponents")),
            "outcomes": rows(connection, read_sql("base/formulas/elo_period"), player),
        }
