"""Finds stored events, and reads their tables."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from duckdb import DuckDBPyConnection as Connection

from ...crawler.errors import ChessqError
from .. import Row
from ..query.statistics import answer

_DESCRIBE = "describe_events('chosen_sides', 'chosen_shapes')"


@dataclass(frozen=True)
class Told:
    """What the user says of an event. Each field is a column of the table `remembered_events`."""

    system: str | None = None
    rounds: int | None = None
    games_per_round: int | None = None
    scoring: Sequence[float] | None = None
    tiebreaks: Sequence[str] | None = None


@dataclass(frozen=True)
class Event:
    span: Row  # of event_spans
    whole: Row  # of describe_events, for all its stored games
    so_far: Row  # the same, for the rounds that were asked for
    standings: Sequence[Row]
    sides: Sequence[Row]  # of those rounds, in order
    playoffs: Sequence[Row]  # White's side of each game that decides places and adds no points
    teams: Sequence[Row]
    team_matches: Sequence[Row]

    @property
    def is_cut(self) -> bool:
        return self.so_far["rounds"] < self.whole["rounds"]

    @property
    def leaders(self) -> list[Row]:
        """The players or the teams in first place, or none if what is not known could change that."""
        facts, table = self.so_far, self.teams or self.standings
        if not self.teams and (facts["system"] in ("unknown", "team") or facts["is_split"]):
            return []
        leaders = [row for row in table if row["rank"] == 1]
        return leaders if facts["games"] and all(row["is_sure"] for row in leaders) else []

    @property
    def winners(self) -> list[Row]:
        return self.leaders if self.so_far["is_over"] else []


def find_events(connection: Connection, name: str | None) -> list[Row]:
    """The event_spans that a name fits best, or else all of them, latest first."""
    return answer(
        connection,
        "from event_spans('edition_days') qualify event_fit(event, tagged, year, $name) "
        "= min(event_fit(event, tagged, year, $name)) over () or $name = '' "
        "order by last_day desc nulls last, year desc nulls last, pool, event",
        {"name": (name or "").strip()},
    )


def list_events(connection: Connection, spans: Sequence[Row]) -> list[Row]:
    """Their rows of the view `events`."""
    _choose(connection, spans, Told())
    return answer(connection, "from events_of('chosen_days', 'described')")


def read_event(connection: Connection, span: Row, told: Told, after_round: int | None = None) -> Event:
    _choose(connection, [span], told)
    facts = "select *, known_tiebreaks(tiebreaks) as known_tiebreaks from described"
    if not (found := answer(connection, facts)):
        raise ChessqError(f"No game of “{span['event']}” names its players.")
    whole = so_far = found[0]
    _keep(connection, "chosen_lines", "stated_lines('chosen_sides')")
    if after_round is not None and after_round > whole["rounds"]:
        raise ChessqError(f"The results of “{span['event']}” stop after round {whole['rounds']}.")
    if after_round is not None and after_round < whole["rounds"]:
        _look_back(connection, whole, after_round)
        (so_far,) = answer(connection, facts)
    sides = """
        select side.*, meeting.outcome from chosen_sides as side
        inner join event_meetings('chosen_sides') as meeting using (player, round)
        where playoff is null order by round, leg, player"""
    of_teams = [
        "select * exclude (pool, event) from teams_of('chosen_sides', 'described')",
        "from team_matches('chosen_sides', 'described') order by round, board_points desc, team",
    ]
    return Event(
        span,
        whole,
        so_far,
        answer(
            connection,
            "select * exclude (pool, event) from standings_of('chosen_sides', 'described', 'chosen_lines')",
        ),
        answer(connection, sides),
        answer(
            connection, "from chosen_sides where playoff is not null and is_white order by round, nth, player"
        ),
        *(answer(connection, query) if whole["has_teams"] else [] for query in of_teams),
    )


def _choose(connection: Connection, spans: Sequence[Row], told: Told) -> None:
    connection.execute("set variable event_options = ?", [asdict(told)])
    _keep(
        connection,
        "chosen_days",
        "edition_days semi join (select unnest(?::varchar[]) as pool, unnest(?::varchar[]) as event) "
        "using (pool, event)",
        [[span["pool"] for span in spans], [span["event"] for span in spans]],
    )
    _keep(connection, "chosen_sides", "event_sides('chosen_days')")
    _keep(connection, "chosen_facts", "told_facts('chosen_days', 'chosen_sides')")
    _keep(connection, "chosen_shapes", "event_shapes('chosen_sides', 'chosen_facts')")
    _keep(connection, "chosen_sides", "numbered_sides('chosen_sides', 'chosen_shapes')")
    _keep(connection, "described", _DESCRIBE)


def _look_back(connection: Connection, whole: Row, last_round: int) -> None:
    """Cuts off the later rounds. Only the event's system, length and sections are taken from them."""
    rounds = whole["planned_rounds"] or (whole["rounds"] if whole["lists_byes"] else None)
    _keep(connection, "chosen_sides", "sides_after('chosen_sides', ?, ?)", [last_round, whole["system"]])
    connection.execute(
        "update chosen_shapes set system = $system, rounds = $rounds, users_rounds = $rounds, "
        "is_stale = false, is_cut = true, is_split_later = $is_split",
        {"system": whole["system"], "rounds": rounds, "is_split": whole["is_split"]},
    )
    _keep(connection, "described", _DESCRIBE)


def _keep(connection: Connection, table: str, rows: str, parameters: object = None) -> None:
    answer(connection, f"create or replace temp table {table} as from {rows}", parameters)
