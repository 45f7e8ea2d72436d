"""What `rate` says: the rating list of each pool, or one player's history."""

from dataclasses import asdict

from duckdb import DuckDBPyConnection as Connection

from ....warehouse import Row
from ....warehouse.filters import Filters
from ....warehouse.query import ratings, statistics
from ....warehouse.query.owners import find_people_or_me
from ....warehouse.query.people import Person
from ....warehouse.query.ratings import Rules
from .. import sample
from ..model import Section
from . import history, notes, pools, rating_list
from .ranking import Ranking, ranked
from .rating_list import Layout

_MAX_PLAYERS_FOR_GAINS = 5000  # they take a second replay, and are for a club
_NO_GAMES = (
    "A rating needs a finished game between two named people, and there is none. A table needs only the "
    "columns White, Black and Result."
)


def build(
    connection: Connection,
    filters: Filters,
    rules: Rules,
    player: str | None,
    layout: Layout,
    every_pool: bool,
) -> list[Section]:
    statistics.apply_filters(connection, filters)
    rules.apply(connection)
    person = None
    if player is not None and ratings.pool_sizes(connection):
        (person,) = find_people_or_me(connection, [player])
    found = pools.visit(
        connection,
        lambda pool: _of_pool(connection, pool, rules, person, layout),
        every_pool or person is not None,
        ratings.pools_of(connection, person.keys) if person else None,
    )
    hint = notes.other_speeds(found.left_out)
    if not found.sections:
        own = person and f"{person.name} has no finished game against a named opponent among these games."
        return [pools.no_games(connection, filters, f"{own or _NO_GAMES} {hint}".strip(), found.left_out)]
    if layout.is_page:
        found.sections[-1].sentence += notes.left_out(found.left_out)
        return found.sections
    left_out = Section(
        "Left out", "", sample.left_out(found.left_out), data={"left_out": found.left_out}, advice=hint
    )
    return found.sections + pools.others(found.others) + ([left_out] if found.left_out else [])


def _of_pool(
    connection: Connection, pool: str, rules: Rules, person: Person | None, layout: Layout
) -> list[Section]:
    if (summary := ratings.summary(connection, rules)) is None:
        return []
    players = ratings.ratings(connection, rules)
    members = ratings.members(connection) if layout.entry.members_only else ()
    ranking = ranked(players, summary, layout.entry, members)
    if person is None:
        gains = _gains(connection, rules, summary, ranking)
        said = rating_list.sections(pool, summary, ranking, gains, rules, layout)
        said[0].data = {"gains": gains}
    elif periods := ratings.history(connection, rules, person.keys):
        own = next(row for row in [*ranking.rows, *players] if row["player"] in person.keys)
        said = [history.section(pool, person, periods, own, ranking, rules)]
    else:
        return []
    said[0].data = {**asdict(rules), **summary, "ratings": ranking.rows, **said[0].data}
    paragraphs = [
        notes.basis(summary, len(players), rules),
        *notes.cautions(summary, ratings.overshoots(connection, rules), rules),
    ]
    return [*said, Section("How the ratings were made", "\n\n".join(paragraphs), shown=said[0].shown)]


def _gains(connection: Connection, rules: Rules, summary: Row, ranking: Ranking) -> list[Row]:
    """Of those with a settled rating, in the last year."""
    settled = {row["player"] for row in ranking.settled}
    if summary["active_from"] is None or not 0 < len(settled) <= _MAX_PLAYERS_FOR_GAINS:
        return []
    return [
        row for row in ratings.gains(connection, rules, summary["active_from"]) if row["player"] in settled
    ]
