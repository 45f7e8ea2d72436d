"""What Lichess says of a broadcast. It calls one a *tour*, and may spread an event over several."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ....errors import SiteError

Json = Mapping[str, Any]

_ID = re.compile(r"[A-Za-z0-9]{8}")
_PART = re.compile(
    r"(?i)(boards?|tables?|matches) +\d+ *([-–+] *\d*)?|rounds? +\d+(-\d+)?|(round of|last) +\d+"
    r"|((quarter|semi)[- ]?)?finals?|(3rd|third)[- ]place.*"
)
_KNOCKOUT = re.compile(r"(?i)knock.?out|elimination|\bko\b")
_SPEEDS = {"standard": "classical", "rapid": "rapid", "blitz": "blitz"}


@dataclass(frozen=True)
class Round:
    id: str
    tour: str
    number: int | None  # None leaves that to its games
    tags: Mapping[str, str]  # that all its games get
    scoring: tuple[float, ...] | None
    is_ongoing: bool  # so that a round that starts is fetched again
    finished_at: float | None  # in seconds since 1970


def id_in(address: str) -> tuple[str, bool | None]:
    """The id in an address that someone copied, and whether it is a round's, if the address shows that."""
    if _ID.fullmatch(address := address.strip()):
        return address, None
    found = re.fullmatch(r"(?i)(?:https?://)?(?:www\.)?lichess\.org/broadcast/([^?#]+).*", address)
    parts = found[1].strip("/").split("/") if found else []
    if len(parts) > 1 and _ID.fullmatch(last := parts[min(len(parts), 3) - 1].removesuffix(".pgn")):
        return last, len(parts) > 2
    raise SiteError(
        "That is no broadcast's address. One looks like https://lichess.org/broadcast/NAME/AbCd1234."
    )


def checked(given: str) -> str:
    """An id from a reply, which will become part of an address."""
    if not _ID.fullmatch(given):
        raise ValueError("an id has 8 letters or digits")
    return given


def parts_of(reply: Json) -> list[str]:
    """The ids of the tours that make one event with this one: those named alike but for boards or a stage."""
    own = checked(reply["tour"]["id"])
    names = {checked(tour["id"]): tour["name"] for tour in (reply.get("group") or {}).get("tours", [])}
    if own not in names or _whole(names[own]) == names[own].strip():
        return [own]
    return [tour for tour, name in names.items() if _whole(name) == _whole(names[own]) != name.strip()]


def rounds_of(replies: Sequence[Json]) -> list[Round]:
    """The rounds of one event's tours."""
    tour = replies[0]["tour"]
    info = tour.get("info") or {}
    name = _whole(tour["name"]) or tour["name"]
    words = f"{'team ' * bool(tour.get('teamTable'))}{info.get('format') or ''}".strip()
    listed = [(reply["tour"]["id"], round_) for reply in replies for round_ in reply["rounds"]]
    numbers = {round_["id"]: _number(round_["name"]) for _, round_ in listed}
    stated = re.search(r"(?i)\b(\d{1,3})[- ](?:rounds?|games?)\b", words)
    length = int(stated[1]) if stated else max(filter(None, numbers.values()), default=None)
    # In a knockout, and where each stage starts again at game 1, the games themselves show the rounds.
    has_stages = len(replies) > 1 and not re.search(r"(?i)board|table|matches", tour["name"])
    if _KNOCKOUT.search(words) or has_stages:
        length, numbers = None, {}
    is_online = re.search(r"(?i)online|chess\.com|lichess", info.get("location") or "")
    rounds, deciders = [], count((length or 0) + 1)
    for tour_id, round_ in listed:
        speed = _decider_speed(round_["name"])
        tags = {"event": name, "broadcast": name, "event_type": words, "event_rounds": str(length or "")}
        tags |= {"speed": "online" if is_online else speed or _SPEEDS.get(info.get("fideTC") or "", "")}
        if moment := round_.get("startsAt") or round_.get("finishedAt"):
            day = datetime.fromtimestamp(moment / 1000, _zone(info.get("timeZone"))).date()
            tags |= {"date": day.isoformat(), "has_setup_date": "false", "utc_date": "", "utc_time": ""}
        has_ended = round_.get("finishedAt") or round_.get("finished")
        rounds.append(
            Round(
                checked(round_["id"]),
                tour_id,
                numbers.get(round_["id"]) or (next(deciders) if speed and length else None),
                tags,
                None if speed else _scoring(round_.get("customScoring")),
                bool(round_.get("ongoing")),
                (round_.get("finishedAt") or 0) / 1000 if has_ended else None,
            )
        )
    return rounds


def _whole(name: str) -> str:
    return " | ".join(part for part in map(str.strip, name.split("|")) if not _PART.fullmatch(part))


def _number(name: str) -> int | None:
    found = re.match(r"(?i)(?:round|game|rd\.?|r) *(\d{1,3})\b", name.strip())
    return int(found[1]) if found else None


def _decider_speed(name: str) -> str | None:
    """The speed of a round that decides places, as its name shows. Its games' tags give the event's."""
    if not re.search(r"(?i)armageddon|tie.?break|play.?off", name):
        return None
    return "blitz" if re.search(r"(?i)armageddon|blitz", name) else "rapid"


def _scoring(custom: Json | None) -> tuple[float, ...] | None:
    if not custom or custom["white"] != custom["black"]:
        return None
    win, draw = float(custom["white"]["win"]), float(custom["white"]["draw"])
    return (win, draw, 0) if 100 > win > draw >= 0 else None


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
