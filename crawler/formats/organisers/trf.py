"""FIDE's tournament report, TRF-16 and TRF-25. Each line starts with its kind, and has fixed columns."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...errors import FileError
from ...facts import Facts
from ..tables.cells import whole_number
from ..tables.headings import printable
from .tournament import Entry, Player, Report, Tags, Tournament, dated, report_of
from .trf_days import read_days
from .trf_points import POINTS, settle_points

Records = Mapping[str, Sequence[str]]  # the lines of each kind

_FIRST_ROUND, _ROUND_WIDTH = 91, 10
_NAME_END = 47
_POINTS_IN_PLACE = re.compile(r".{80}[ \d-]\d[.,]\d")
_CELL = re.compile(r"(?i) *(?P<opponent>\d*|-) (?P<colour>[-wbs ]) (?P<result>[-+=10wdlhfuz½a?* ]) *")
_SMALLEST_FIDE_ID = 100_000
_DETAILS = {"title": slice(10, 13), "elo": slice(48, 52), "federation": slice(53, 56)}
_TITLES = {"g": "GM", "m": "IM", "f": "FM", "c": "CM", "wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"}
_COLOURS = {"w": True, "b": False, "s": False}
# For each kind of team record: where its name stands, and the column at which its players' numbers start.
_TEAMS = {"013": (slice(4, 36), 36), "310": (slice(8, 40), 73)}


def read_trf(text: str) -> Report:
    records: dict[str, list[str]] = defaultdict(list)
    for line in text.split("\n"):
        if line[3:4] in ("", " ", "\t"):  # and so no ruler, which starts 0123456789
            records[line[:3]].append(_aligned(line).rstrip())
    lines = {_number(line): line for line in records["001"]}
    if not lines:
        raise _unreadable("it has no 001 records, which are the players")
    if len(lines) < len(records["001"]):
        raise FileError(
            "is a TRF report in which two players have one number; keep each event in its own file"
        )

    def said(*kinds: str) -> str:
        return next((line[4:].strip() for kind in kinds for line in records[kind] if line[4:].strip()), "")

    rounds = "".join(records["132"][:1])
    first_day, last_day, *days = read_days([said("042"), said("052"), *map(str.strip, _cells(rounds))])
    tags = dated(first_day, last_day) | {"event": said("012"), "site": said("022")}
    tags |= {
        "time_control": said("122", "222"),
        "event_rounds": said("142", "XXR"),
        "event_type": said("092", "192"),
    }
    marks = {number: dict(_marks(line, lines.keys() | {None})) for number, line in lines.items()}
    _add_byes(records, marks)
    players = {
        number: Player(_name(line), details)
        for (number, line), details in zip(lines.items(), _details(lines, records), strict=True)
    }
    for number, player in players.items():
        player.entries = {round_: _entry(*mark) for round_, mark in marks[number].items()}
    tournament = Tournament(tags, players, {round_: day for round_, day in enumerate(days, 1) if day})
    letters = {number: {round_: mark[2] for round_, mark in own.items()} for number, own in marks.items()}
    scoring, standings = settle_points(tournament, letters, lines, records)
    tiebreaks = [code for code in re.split(r"[\s,]+", said("202", "212").upper()) if code]
    if last_day and last_day in days[-1:]:  # the rounds' dates run to the event's end
        tags["event_rounds"] = tags["event_rounds"] or str(len(days))
    # A report from during an event states its rounds. One with a last day and no rounds is from after it.
    entries = [entry for player in players.values() for entry in player.entries.values()]
    is_over = bool(last_day) and not tags["event_rounds"] and all(it.points is not None for it in entries)
    facts = Facts(tags["event"] or None, scoring=scoring, tiebreaks=tiebreaks or None, lists_byes=True)
    return report_of(tournament, replace(facts, is_over=is_over or None, standings=standings))


def _aligned(line: str) -> str:
    """Some programs count a name's bytes where the format counts its letters."""
    if not line.startswith("001") or line.isascii() or _POINTS_IN_PLACE.match(line):
        return line
    if _POINTS_IN_PLACE.match((written := line.encode()).decode("latin-1")):
        name, rest = (part.decode(errors="ignore") for part in (written[:_NAME_END], written[_NAME_END:]))
        return name.ljust(_NAME_END) + rest
    return unicodedata.normalize("NFC", line)


def _unreadable(cause: str) -> FileError:
    return FileError(f"is a TRF report that cannot be read ({cause}). Its columns are fixed; export it again")


def _number(line: str) -> int:
    number = whole_number(line[4:8].strip())
    if not number or not (_POINTS_IN_PLACE.match(line) or not line[79:85].strip()):
        raise _unreadable(f"this line is out of place: {printable(' '.join(line.split()))}")
    return number


def _name(line: str) -> str:
    return re.sub(r"\s*,\s*", ", ", line[14:_NAME_END]).strip(", ")


def _cells(line: str) -> list[str]:
    return [line[start : start + _ROUND_WIDTH] for start in range(_FIRST_ROUND, len(line), _ROUND_WIDTH)]


def _marks(line: str, numbers: set[int | None]) -> Iterator[tuple[int, tuple[int | None, str, str]]]:
    """For each round that the line says something of: the opponent, the colour's letter and the result's."""
    for round_, cell in enumerate(_cells(line), 1):
        found = (
            _CELL.fullmatch(cell.ljust(_ROUND_WIDTH)) if cell[4:5] + cell[6:7] in ("  ", " ", "") else None
        )
        if not found:
            raise _unreadable(f'{printable(_name(line))} has "{printable(cell)}" for round {round_}')
        opponent = whole_number(cell[:4].strip()) or None
        if opponent not in numbers:
            raise _unreadable(
                f"round {round_} of {printable(_name(line))} names player {opponent}, who has no line"
            )
        if cell.strip():
            yield round_, (opponent, cell[5:6].lower(), cell[7:8].upper().strip())


def _entry(opponent: int | None, colour: str, result: str) -> Entry:
    """An adjourned game has no result yet. Nor has one that Lichess marks Z while it is in play."""
    points = None if opponent and result == "Z" else POINTS.get(result)
    is_played = bool(opponent) and result not in ("+", "-", "H", "F", "U")
    return Entry(opponent, _COLOURS.get(colour), points, is_played, is_rated=result not in ("W", "D", "L"))


def _add_byes(records: Records, marks: Mapping[int, dict[int, tuple[int | None, str, str]]]) -> None:
    """Record 240 lists byes apart from the players' lines. In a team event, they are the teams'."""
    for line in [] if any(records[kind] for kind in _TEAMS) else records["240"]:
        round_, *numbers = [whole_number(word) for word in line[5:].split()] or [None]
        for number in numbers:
            if round_ and number and number in marks:
                marks[number].setdefault(round_, (None, "-", line[4].upper()))


def _details(lines: Mapping[int, str], records: Records) -> Iterator[Tags]:
    """The column for FIDE's ids may hold national ones, which are shorter or have letters."""
    teams = {
        whole_number(number): line[name].strip()
        for kind, (name, start) in _TEAMS.items()
        for line in records[kind]
        for number in line[start:].split()
    }
    ids = {number: whole_number(line[57:68].strip()) or 0 for number, line in lines.items()}
    uses = Counter(ids.values())
    for number, line in lines.items():
        details = {tag: line[place].strip() for tag, place in _DETAILS.items()}
        born = re.search(r"(?<!\d)(19|20)\d\d$|^(19|20)\d\d", line[69:79].strip())
        is_fides = ids[number] >= _SMALLEST_FIDE_ID and uses[ids[number]] == 1
        yield details | {
            "title": _TITLES.get(details["title"].lower(), details["title"].upper()),
            "fide_id": str(ids[number]) if is_fides else "",
            "born": born[0] if born else "",
            "team": teams.get(number, ""),
        }
