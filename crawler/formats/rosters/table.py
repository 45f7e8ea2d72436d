"""A roster: a table with one row per person."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import pyarrow as pa

from ...errors import FileError
from ..tables.cells import Row
from ..tables.containers.grids import HEADER_SEARCH_ROWS
from ..tables.headings import printable
from ..tables.languages import WORDS, plain

SCHEMA = pa.schema(
    {
        "name": pa.string(),
        "also": pa.list_(pa.string()),
        "fide_id": pa.int32(),
        "federation": pa.string(),
        "born": pa.int32(),
        "start_rating": pa.int32(),
        "place": pa.string(),
    }
)

# Patterns for a heading without case, spaces or punctuation.
_HEADINGS = {
    "name": f"(full|player)name|{WORDS['name']}",
    "surname": "surname|(last|family)name",
    "given": "(first|given|fore)names?",
    "also": "also|alias(es)?|(other)?spellings",
    "fide_id": "fide(id|no|number)|idfide",
    "federation": "fed(eration)?|country",
    "born": "born|(year|date)ofbirth|birth(year|date|day)?|dob",
    "start_rating": f"(start(ing)?)?({WORDS['rating']})",
}
_TEXT_MARK = re.compile("^'(?=[-+=@])")  # keeps a spreadsheet from running a name as a formula
_UNKNOWN = re.compile(r"(?i)0+|[-–?]*|unr(ated)?\.?")
# The pattern of a cell, whose groups hold the digits, and what to call such a value.
_NUMBERS = {
    "fide_id": (r"(\d{1,9})(?:\.0+)?", "a FIDE id, such as 1503014"),
    "born": (r"(?:.*\D)?(1[4-9]\d\d|20\d\d)(?:\D.*)?", "a year of four digits, such as 2011"),
    "start_rating": (r"(?:([1-4])[.,'\s]?(\d{3})|(\d{2,3}))(?:[.,]\d\d?)?", "a rating, such as 1500"),
}


def read_roster(sheets: Iterable[Iterator[Row]]) -> pa.Table:
    """The people on the first sheet that has a column of names."""
    top: Row = []
    for sheet in sheets:
        rows = enumerate(sheet, 1)
        for _, headings in islice(rows, HEADER_SEARCH_ROWS):
            top = top or headings
            places = _places(headings)
            if "name" in places or "surname" in places:
                people = (_person(number, row, headings, places) for number, row in rows)
                return pa.Table.from_pylist(list(filter(None, people)), SCHEMA)
    raise FileError(
        f"has no column Name. Found: {', '.join(filter(None, map(printable, top[:20]))) or 'none'}. "
        "A roster's headings are Name, Also, FideId, Federation, Born and Rating"
    )


def _places(headings: Sequence[str]) -> dict[str, int]:
    """Each field's place in a row. Of two columns for one field, the first counts."""
    places = {
        field: place
        for place, heading in reversed(list(enumerate(headings)))
        for field, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, plain(heading))
    }
    if "name" in places and len(places.keys() & {"surname", "given"}) == 1:  # Name is the other half
        places["given" if "surname" in places else "surname"] = places.pop("name")
    return places


def _person(number: int, row: Row, headings: Row, places: dict[str, int]) -> dict[str, Any] | None:
    """None for a row that says nothing of anyone, such as a blank one that is already numbered."""
    if len(headings) == 1:  # a bare list of names needs no quotes
        row = [", ".join(filter(None, row))]
    if any(row[len(headings) :]):
        raise FileError(
            f"has more cells than headings in row {number}; put quotes around values that hold the separator"
        )
    row = [_TEXT_MARK.sub("", " ".join(cell.split())) for cell in row]
    cells = {field: row[place] for field, place in places.items() if place < len(row)}
    if not any(map(plain, cells.values())):
        return None
    name = cells.get("name") or ", ".join(filter(None, [cells.get("surname"), cells.get("given")]))
    if not plain(name):
        raise FileError(f"has no name in row {number}")
    return {
        "name": name,
        "also": [spelling.strip() for spelling in cells.get("also", "").split(";") if spelling.strip()],
        "federation": cells.get("federation", "").upper() or None,
        "place": f"row {number}",
        **{field: _number(field, cells.get(field, ""), number) for field in _NUMBERS},
    }


def _number(field: str, cell: str, row_number: int) -> int | None:
    pattern, kind = _NUMBERS[field]
    if _UNKNOWN.fullmatch(cell):
        return None
    if not (match := re.fullmatch(pattern, cell, re.ASCII)):
        raise FileError(f"has “{printable(cell)}” in row {row_number}, which is not {kind}")
    return int("".join(filter(None, match.groups())))
