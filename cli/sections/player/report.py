"""Puts together the sections on the chosen players."""

from duckdb import DuckDBPyConnection as Connection

from ....warehouse import Row
from ....warehouse.query import record
from ....warehouse.query.people import Person
from ..model import Section, of_pool
from . import history, scores
from .summary import summary

_GAMES_FOR_DETAIL = 20  # in any pool but the player's largest


def player_sections(
    connection: Connection, people: dict[str, Person]
) -> tuple[list[Section], dict[str, Row]]:
    """The sections to read, and what JSON gives for each pool. `people` goes by the names as typed."""
    strengths = record.strengths_of(connection, people.values())
    sections: list[Section] = []
    data: dict[str, Row] = {}
    for number, (typed, person) in enumerate(people.items(), 1):
        results = record.record_of(connection, person)
        results["player_strengths"] = [row for row in strengths if row["player"] in person.keys]
        wholes = [row for row in results["player_record"] if row["breakdown"] == "all"]
        pools = {
            row["pool"]: of_pool(results, row["pool"])
            for row in sorted(wholes, key=lambda row: -row["games"])
        }
        titles = record.pool_titles(connection, list(pools))
        sections.append(summary(typed, person, pools, titles))
        for place, (pool, rows) in enumerate(pools.items(), 1):
            _add_data(data.setdefault(pool, {}), person, rows)
            if place == 1 or rows["player_record"][0]["games"] >= _GAMES_FOR_DETAIL:
                label = titles[pool] if len(people) == 1 else f"{person.name}, {titles[pool]}"
                file = f"player-{number}-rating-{place}"
                sections += [
                    history.rating_over_time(label, file, rows),
                    *scores.breakdowns(label, rows["player_record"]),
                    history.best_wins(label, rows["player_best_wins"]),
                ]
    return sections, data


def _add_data(data: Row, person: Person, rows: dict[str, list[Row]]) -> None:
    """JSON's `player` is the first who was named. The lists hold all of them, told apart by `name`."""
    whole = {"name": person.name, "fide_id": person.fide_id, "spellings": person.spellings}
    whole |= rows["player_record"][0]
    data.setdefault("player", whole)
    data.setdefault("players", []).append(whole)
    for view, own in rows.items():
        data.setdefault(view, []).extend({"name": person.name, **row} for row in own)
