"""Numbers as text, and users' text made harmless."""

import re
import sys

from ..warehouse.file.text import CONTROL_CHARACTERS, NOT_UTF8

MISSING = "–"
UNPRINTABLE = re.compile(f"[{CONTROL_CHARACTERS}\t\n{NOT_UTF8}\ufffe\uffff]")  # XML forbids the last two


def harmless(text: object) -> str:
    """The text with terminal escapes, line breaks and direction overrides spelled out."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def tell(*lines: str) -> None:
    print(*map(harmless, lines), sep="\n", file=sys.stderr, flush=True)


def show(value: object, spec: str = "") -> str:
    return MISSING if value is None else format(value, spec)


def interval(low: float | None, high: float | None, spec: str) -> str:
    return MISSING if low is None or high is None else f"[{low:{spec}}, {high:{spec}}]"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def years(first: int | None, last: int | None) -> str:
    return show(first) if first == last else f"{first}-{last}"
