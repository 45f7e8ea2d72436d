"""Answers `chessq event`, once or whenever the games change."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import NoReturn

import typer
from duckdb import DuckDBPyConnection as Connection

from ..crawler.errors import ChessqError
from ..crawler.watcher import Watcher
from ..warehouse import Row
from ..warehouse.errors import WarehouseError
from ..warehouse.events import history, remembered
from ..warehouse.events.assumed import with_assumed
from ..warehouse.events.following import Outlook, outlook, paired, with_odds
from ..warehouse.events.stored import Event, Told, find_events, list_events, read_event
from ..warehouse.file.database import exists
from ..warehouse.filters import Filters
from ..warehouse.load.reading import reading
from ..warehouse.query.statistics import apply_filters
from .inputs import games_to_read
from .output import Target
from .progress import simulating
from .sections.events.event import Layout, sections
from .sections.events.tables import listing
from .sections.model import Section
from .text import tell

_MOST_LISTED = 30
_LOOK_SECONDS = 0.2


@dataclass(frozen=True)
class Question:
    name: str | None
    paths: Sequence[str]
    pool: str | None
    columns: Sequence[str] | None
    roster: Sequence[Path] | None
    told: Told
    after_round: int | None
    tiebreak: bool
    assumed: Sequence[str]
    wants_one: bool  # event, if only one is found, and not a list of it
    has_pictures: bool


_identity = itemgetter("pool", "tagged", "first_day")


class Reporter:
    def __init__(self, question: Question, layout: Layout, target: Target) -> None:
        self.asked, self.layout, self.db, self.target = question, layout, target.db, target
        self._last_forecast: tuple[object, history.History] | None = None
        self._shown: object = None

    def remember(self, told: Told, forgets: bool) -> None:
        with reading(self.db) as connection:
            span, *others = self._spans(connection)
        if others:
            raise ChessqError(self._choice(0, 1 + len(others)))
        had_facts = remembered.remember(self.db, span, told, forgets)
        done = "Kept" if told != Told() else "Took back" if had_facts else "Found none of"
        tell(f"{done} your facts for “{span['event']}”.")

    def sections(self) -> tuple[list[Section], bool]:
        """And whether every file could be read. No lock is held while the event is played out."""
        asked = self.asked
        with games_to_read(
            asked.paths, self.target, asked.pool, asked.columns, roster=asked.roster, needs_ratings=False
        ) as (connection, is_complete):
            spans = self._spans(connection)
            if len(spans) > 1 or not asked.wants_one:
                shown = spans[: self.layout.top or (None if self.target.is_data else _MOST_LISTED)]
                return listing(
                    list_events(connection, shown), self._choice(len(shown), len(spans))
                ), is_complete
            event = read_event(connection, spans[0], asked.told, asked.after_round)
            ahead = outlook(event, asked.tiebreak)
            needs_odds = not ahead.problem and (asked.has_pictures or not ahead.odds)
            forecast = self._history(connection, event, ahead) if needs_odds else None
        ahead = with_assumed(paired(ahead), asked.assumed)
        if forecast:
            with simulating() as tick:
                ahead = with_odds(ahead, forecast, asked.has_pictures, tick)
        return sections(event, ahead, self.layout), is_complete

    def _spans(self, connection: Connection) -> list[Row]:
        name, pool = self.asked.name, self.asked.pool
        apply_filters(connection, Filters(pool=pool))
        if spans := find_events(connection, name):
            # A watched page stays with its event when another comes to match the name.
            spans = [span for span in spans if _identity(span) == self._shown] or spans
            self._shown = _identity(spans[0]) if len(spans) == 1 and self.asked.wants_one else None
            return spans
        where = f" in the pool {pool}" if pool else ""
        raise ChessqError(
            f"No event{where} matches “{name}”, and no file has that name. `chessq event` lists them."
            if name
            else f"No game{where} belongs to an event."
        )

    def _history(self, connection: Connection, event: Event, ahead: Outlook) -> history.History:
        """That of the given files, unless the warehouse holds more."""
        players, earlier = ahead.players, history.earlier_games(connection, event)
        if self.asked.paths and exists(self.db):
            try:
                with reading(self.db) as warehouse:
                    if history.earlier_games(warehouse, event) > earlier:
                        known = history.as_known_to(warehouse, players, history.fide_ids(connection, players))
                        return self._forecast(warehouse, event, known)
            except WarehouseError as error:
                tell(f"The odds do without the warehouse's games. {error}")
        return self._forecast(connection, event, players)

    def _forecast(self, connection: Connection, event: Event, players: Sequence[Row]) -> history.History:
        """A watched event's is made again only if what it rests on has changed."""
        pool, speed = event.span["pool"], event.so_far["speed"]
        ratings = [(row["player"], row["rating"]) for row in players]
        basis = self.layout.is_watched and history.checksum(connection), speed, ratings
        if not self._last_forecast or basis != self._last_forecast[0]:
            field = history.field_of(connection, players)
            self._last_forecast = basis, history.chances_among(connection, field, pool, speed)
        return self._last_forecast[1]

    def _choice(self, shown: int, events: int) -> str:
        sentence = (
            f"{events:,} events match “{self.asked.name}”. Give more of the name, or `--pool`."
            if self.asked.name
            else "Give a name, or a part of one, for that event's table."
        )
        more = f" These are the latest {shown:,} of {events:,}; `--top N` lists more."
        return sentence + more * (0 < shown < events)


def watching(paths: Sequence[str | Path], write: Callable[[], object]) -> NoReturn:
    """Write once the files have changed and come to rest. A fault leaves the last output as it is."""
    written, seen = None, _state(paths)
    while True:
        seen, before = _state(paths), seen
        if seen == before != written:
            written = seen
            try:
                write()
            except ChessqError as error:
                tell(f"{error} Still watching.")
            except typer.Exit:  # the files' faults have been named
                tell("Still watching.")
        time.sleep(_LOOK_SECONDS)


def _state(paths: Sequence[str | Path]) -> list[object]:
    from ..crawler.files.local import find_files  # which brings all the readers with it

    state: list[object] = []
    for file in find_files(list(map(str, paths)), Watcher()):  # reading them will say what is wrong
        with suppress(OSError):  # a program may save a file by replacing it
            marks = file.stat()
            state.append((file, marks.st_ino, marks.st_size, marks.st_mtime_ns))
    return state
