"""Which column of a table holds what."""

import re
from collections.abc import Mapping, Sequence

from ...crawler.errors import FileError

NEEDED = ["white_elo", "black_elo", "result"]

_RATING = "(fide)?(elo|rating|rtg|elorating)"
# Patterns for a heading without case, spaces or punctuation. Of several that match, the earlier wins.
_HEADINGS = {
    **{
        column: patterns
        for side, letter in [("white", "w"), ("black", "b")]
        for column, patterns in {
            side: [f"{side}(player)?(name|username|user)?|(player|name){side}", f"{side}(player)?id"],
            f"{side}_elo": [f"({side}s?(player)?|{letter}){_RATING}|{_RATING}(of)?({side}|{letter})"],
            f"{side}_title": [f"{side}title"],
            f"{side}_fide_id": [f"{side}fideid"],
        }.items()
    },
    "result": ["(game)?result|whitescore", "winner", "outcome", "score"],
    "date": ["(game)?date|playedon|dateplayed", "datetime|timestamp|createdat|starttime", "year"],
    "utc_date": ["utcdate"],
    "end_date": ["enddate"],
    "end_time": ["endtime"],
    "event": ["event|tournament"],
    "site": ["site"],
    "round": ["round"],
    "eco": ["(opening)?eco"],
    "time_control": ["timecontrol|timeincrement|incrementcode"],
    "speed": ["timeclass"],
    "rated": ["(is)?rated"],
    "termination": ["termination|victorystatus"],
    "variant": ["variant|rules"],
    "link": ["(game)?(link|url)"],
    "moves": ["moves|movetext|an|san|movessan|uci"],
}
FIELDS = list(_HEADINGS)


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def match(headings: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Each field's place among the headings. `chosen` has the headings that the user named."""
    names = [plain(heading) for heading in headings]
    places = {
        field: names.index(plain(heading)) for field, heading in chosen.items() if plain(heading) in names
    }
    for field, patterns in _HEADINGS.items():
        matches = (
            index for pattern in patterns for index, name in enumerate(names) if re.fullmatch(pattern, name)
        )
        place = next((index for index in matches if index not in places.values()), None)
        if field not in chosen and place is not None:
            places[field] = place
    return places


def require(headings: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    places = match(headings, chosen)
    missing = [field for field in dict.fromkeys([*NEEDED, *chosen]) if field not in places]
    if missing:
        found = ", ".join(heading.strip()[:40] for heading in headings[:40] if heading.strip())
        raise FileError(
            f"has no column for {', '.join(missing)}. Found: {found or 'none'}. Needed: {', '.join(NEEDED)}. "
            f"Name one as in --column {missing[0]}=HEADING"
        )
    return places
