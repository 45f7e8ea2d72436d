"""Which rows of a table are games."""

import re
from collections import Counter
from collections.abc import Callable
from functools import reduce

import pyarrow as pa

from ...errors import FileError
from ...results import RESULT_WORDS
from .cells import OVERFLOW, Cells, is_among, length, passes, pc, where
from .headings import RESULTS, Header, printable
from .spellings import Form, spelling

_SUMS = ["total", "totals", "total:", "grand total", "sum", "average", "avg", "mean", "median"]
_NOT_RESULTS = (Form.OTHER, Form.DATE, Form.CODE)
_RATING = re.compile(r"(?<!\d)[1-4]?[.,' ]?\d{2,3}(?!\d)")


def are_games(cells: Cells, header: Header) -> pa.Array:
    """A game has a result, ratings, a round or a bye. Titles, totals and repeated headers are no games."""
    results = ["pgn_result", *RESULTS]
    has_white, has_black = filled(cells, "white", "my_name"), filled(cells, "black", "opponent")
    has_both = pc.and_(has_white, has_black)
    has_result = _passes(cells, results, lambda text: spelling(text).form not in _NOT_RESULTS)
    fields = [field for field in cells if field.endswith("_elo") or field in ("white", "black")]
    in_doubt = {field: where(pc.invert(has_result), cells[field]) for field in fields}
    is_bye = _passes(cells | in_doubt, ["white", "black"], re.compile(RESULT_WORDS["no_opponent"]).fullmatch)
    rates_white = _passes(cells | in_doubt, ["white_elo", "my_elo"], _RATING.search)
    rates_black = _passes(cells | in_doubt, ["black_elo", "opponent_elo"], _RATING.search)
    signs = [
        has_result,
        filled(cells, "white_awarded"),  # an export's bye
        pc.and_(filled(cells, *results), reduce(pc.or_, [has_white, has_black, rates_white, rates_black])),
        pc.and_(rates_white, pc.or_(rates_black, has_black)),
        pc.and_(rates_black, has_white),
        pc.and_(has_both, "winner" in cells),  # perhaps a draw
        pc.and_(has_both, pc.or_(filled(cells, "round"), is_bye)),
    ]
    labels = cells.keys() & {header.fields[0], "white", "opponent"}
    sums = [is_among(pc.ascii_lower(where(pc.invert(has_both), cells[field])), _SUMS) for field in labels]
    headers = [is_among(cells[field], [header.heading(field)]) for field in filter(header.has, RESULTS)]
    return reduce(pc.and_not, sums + headers, reduce(pc.or_, signs))


def refuse_wide_rows(cells: Cells, header: Header) -> None:
    if OVERFLOW in cells and (row := pc.index(cells[OVERFLOW].is_valid(), True).as_py()) >= 0:
        start = ", ".join(cells[field][row].as_py() or "" for field in header.fields if field in cells)
        raise FileError(
            f"has a row with more cells than the header ({printable(start, 80)}); "
            "put quotes around values that hold the separator"
        )


class Pairing:
    """A list by player has each game twice, once from each side. This tells the first row from the second."""

    def __init__(self) -> None:
        self._unpaired: Counter[int] = Counter()  # for each game, White's rows less Black's

    def are_first(self, cells: Cells, is_white: pa.Array) -> pa.Array:
        fields = sorted(cells.keys() & {"white", "black", "date", "start", "event", "round"})
        games = map(hash, zip(*(cells[field].to_pylist() for field in fields), strict=True))
        firsts = []
        for game, as_white in zip(games, is_white.to_pylist(), strict=True):
            step = 1 if as_white else -1
            firsts.append(self._unpaired[game] * step >= 0)
            self._unpaired[game] += step
            if not self._unpaired[game]:
                del self._unpaired[game]
        return pa.array(firsts, pa.bool_())


def filled(cells: Cells, *fields: str) -> pa.Array:
    """Whether each row has any of these fields."""
    columns = (cells[field].is_valid() for field in cells.keys() & fields)
    return reduce(pc.or_, columns, pa.repeat(False, length(cells)))


def _passes(cells: Cells, fields: list[str], test: Callable[[str], object]) -> pa.Array:
    """Whether each row passes the test in any of these fields."""
    columns = (passes(cells[field], test) for field in cells.keys() & fields)
    return reduce(pc.or_, columns, pa.repeat(False, length(cells)))
