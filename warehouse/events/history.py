"""The chances in an event's games, from the games of earlier days."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection as Connection

from .. import Row
from ..filters import Filters
from ..odds.chances import Chances
from ..query.forecast import pair
from ..query.statistics import answer, apply_filters
from .prediction import enter, read_chances
from .stored import Event

FEWEST_GAMES = 500  # that a forecast is fitted to
# A FIDE id says who someone is. Without one, a name does if only one person has it.
_NAMESAKES = """
    select place, min(player) as player
    from (select unnest(?::bigint[]) as their_id, unnest(?::varchar[]) as their_name,
        unnest(range(?)) as place)
    inner join players on coalesce(their_id = fide_id, their_name = name)
    group by place having count(*) = 1"""


class History(NamedTuple):
    chances: Chances
    games: int  # that the forecast rests on. With none, the chances are the usual ones


def earlier_games(connection: Connection, event: Event) -> int:
    """Filters the games to those of earlier days, and gives how many a forecast would use."""
    apply_filters(connection, Filters(pool=event.span["pool"], until=event.span["eve"] or date.min))
    return _games_to_fit(connection, event.so_far["speed"])


def checksum(connection: Connection) -> list[Row]:
    query = "select sum(hash(white, black, white_elo, black_elo, white_score)) from filtered_games"
    return answer(connection, query)


def fide_ids(connection: Connection, players: Sequence[Row]) -> list[int | None]:
    ids = {row["player"]: row["fide_id"] for row in answer(connection, "select player, fide_id from players")}
    return [ids.get(row["player"]) for row in players]


def as_known_to(connection: Connection, players: Sequence[Row], ids: Sequence[int | None]) -> list[Row]:
    """These players of another warehouse, under this one's keys."""
    found = answer(connection, _NAMESAKES, [ids, [row["name"] for row in players], len(players)])
    keys = {row["place"]: row["player"] for row in found}
    return [{**row, "player": keys.get(place)} for place, row in enumerate(players)]


def field_of(connection: Connection, players: Sequence[Row]) -> list[Row]:
    """Their rows of rated_entrants. That takes time, so it is run only if someone is unrated."""
    if all(row["rating"] is not None for row in players):
        return [{**row, "doubt": 0} for row in players]
    enter(connection, [(place, row["player"], row["rating"]) for place, row in enumerate(players, 1)])
    return answer(connection, "from rated_entrants('entrants') order by place")


def chances_among(connection: Connection, field: Sequence[Row], pool: str, speed: str) -> History:
    """By the forecast from the games that pass the filters, if there are enough."""
    enter(connection, [(place, row["player"], row["rating"]) for place, row in enumerate(field, 1)])
    if games := _games_to_fit(connection, speed):
        pair(connection, speed)
    else:
        usual = "create or replace temp table pairings as select ? as pool, * from usual_pairings('entrants')"
        answer(connection, usual, [pool])
    chances = read_chances(connection, pool, len(field), speed)
    doubts = np.maximum(chances.doubts, [row["doubt"] for row in field], dtype=np.float32)
    return History(replace(chances, doubts=doubts), games)


def _games_to_fit(connection: Connection, speed: str) -> int:
    """All that pass the filters, or none if too few have this speed."""
    counts = "select count(*) as games, count(*) filter (speed = ?) as alike from counted_games"
    (found,) = answer(connection, counts, [speed])
    return found["games"] if found["alike"] >= FEWEST_GAMES else 0
