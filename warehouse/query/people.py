"""Finds the people whom typed names mean, and limits the views to their games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection as Connection

from ...crawler.errors import ChessqError
from .. import Row
from ..database import rows
from .statistics import share_work

DOMINANCE = 20  # a match is taken if it has this many times the games of all the others together
_MAX_PEOPLE_LISTED = 15


@dataclass(frozen=True)
class Person:
    name: str
    fide_id: int | None
    spellings: tuple[str, ...]
    games: int
    # Keys of `players`, the busiest first. There are several only for one user name on several sites.
    keys: tuple[int, ...]
    spelling_keys: tuple[int, ...]
    # The others whom the typed name matched, the busiest first.
    passed_over: tuple["Person", ...] = ()

    @property
    def key(self) -> int:
        return self.keys[0]

    def __str__(self) -> str:
        games = f"{self.games:,} {'game' if self.games == 1 else 'games'}"
        return f"{' = '.join(self.spellings)} ({games}{f', FIDE id {self.fide_id}' if self.fide_id else ''})"


def find_person(connection: Connection, typed: str) -> Person:
    """The one person whom a name or FIDE id means. If the variable `pool` is set, they play in that pool."""
    share_work(connection, ["pool_sites", "stored_names", "aliases"])
    people = _gathered(rows(connection, "from find_players(?)", [typed]))
    if not people:
        raise ChessqError(f"No stored player matches “{typed}”. Try the surname alone, or a FIDE id.")
    first, *others = people
    if first.games < DOMINANCE * sum(other.games for other in others):
        raise ChessqError(
            f"{len(people):,} people match “{typed}”. Give a narrower name, such as one of "
            "these, or a FIDE id:",
            *(f"  {person}" for person in people[:_MAX_PEOPLE_LISTED]),
        )
    return replace(first, passed_over=tuple(others))


def choose_players(connection: Connection, people: Iterable[Person]) -> None:
    """Limit `selected_games` to the games of any of these people, or with none, lift the limit."""
    keys = [key for person in people for key in person.spelling_keys]
    connection.execute("set variable spelling_keys = ?::bigint[]", [keys or None])


def _gathered(matches: Sequence[Row]) -> list[Person]:
    """A user name that is typed stands for its accounts on every site, since nothing narrower can be."""
    groups: dict[object, list[Row]] = {}
    for match in matches:
        identity = match["player"].lower() if match["platform"] else match["player_key"]
        groups.setdefault(identity, []).append(match)
    people = [
        Person(
            name=accounts[0]["player"],
            fide_id=accounts[0]["fide_id"],
            spellings=tuple(sorted({name for account in accounts for name in account["spellings"]})),
            games=sum(account["games"] for account in accounts),
            keys=tuple(account["player_key"] for account in accounts),
            spelling_keys=tuple(key for account in accounts for key in account["spelling_keys"]),
        )
        for accounts in groups.values()
    ]
    return sorted(people, key=lambda person: -person.games)
