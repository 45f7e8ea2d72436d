"""Turns the cells of one sheet into raw tags, with White and Black each in their own columns."""

import re
from collections import Counter
from collections.abc import Callable
from functools import reduce

import pyarrow as pa

from ..errors import FileError
from ..tags import TAGS
from .cells import OVERFLOW, Cells, by_value, first_of, is_among, pc, texts, where
from .headings import RESULTS, Header, printable
from .owner import colours_of, regular_player, stated_colours
from .results import Form, ResultColumn, choose_column, spelling
from .tidying import misleading_fields, tags_of_pgn, tidied, without_rounded_ids

NOT_A_GAME = "a row that is not a game"
NO_COLOUR = "a row that does not say which colour was played"
SECOND_ROW = "the other player's row for the same game"

_SUMS = ["total", "totals", "total:", "grand total", "sum", "average", "avg", "mean", "median"]
_NOT_RESULTS = (Form.OTHER, Form.DATE, Form.CODE)
_RATING = re.compile(r"(?<!\d)[1-4]?[.,' ]?\d{2,3}(?!\d)")


class Layout:
    """The first rows settle how a sheet is read. A later row that does not fit raises FileError."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._is_settled = False
        self._states_owner = False
        self._regular: str | None = None
        self._results: ResultColumn | None = None
        self._ignored: set[str] = set()
        self._has_many_owners = False
        self._unpaired: Counter[int] = Counter()

    def read(self, cells: Cells) -> tuple[pa.Table | None, Counter[str]]:
        """The games among these rows, and the number of other rows, by reason."""
        dropped: Counter[str] = Counter()

        def keep(rows: pa.Array, reason: str, uncounted: int = 0) -> Cells:
            dropped[reason] += rows.false_count - uncounted
            return (
                {field: column.filter(rows) for field, column in cells.items()} if rows.false_count else cells
            )

        if "pgn" in cells:
            cells = self._with_pgn(cells)
        is_blank = pc.coalesce(*cells.values()).is_null()
        cells = keep(self._is_game(cells), NOT_A_GAME, uncounted=is_blank.true_count)
        self._refuse_wide_rows(cells)
        if not _length(cells):
            return None, +dropped
        if not self._is_settled:
            self._settle(cells)
        is_white = self._colours(cells)
        if is_white is not None and (
            self._header.is_one_sided or (self._results and self._results.needs_owner)
        ):
            cells = keep(pc.or_(is_white.is_valid(), _filled(cells, "pgn_result")), NO_COLOUR)
        if self._has_many_owners:
            cells = keep(self._is_first_row(cells), SECOND_ROW)
        return self._tags(cells) if _length(cells) else None, +dropped

    def _with_pgn(self, cells: Cells) -> Cells:
        """What a game's PGN says comes first. Its result is kept apart, as it is surely White's."""
        tags = tags_of_pgn(cells["pgn"])
        if "result" in tags:
            tags["pgn_result"] = tags.pop("result")
        merged = {field: pc.coalesce(column, cells.get(field, column)) for field, column in tags.items()}
        return {field: column for field, column in cells.items() if field != "pgn"} | merged

    def _is_game(self, cells: Cells) -> pa.Array:
        """A game has a result or ratings. Titles, totals and repeated headers are no games."""
        results = ["pgn_result", *RESULTS]
        has_white, has_black = _filled(cells, "white", "my_name"), _filled(cells, "black", "opponent")
        rates_white = _holds(cells, ["white_elo", "my_elo"], _RATING.search)
        rates_black = _holds(cells, ["black_elo", "opponent_elo"], _RATING.search)
        signs = [
            _holds(cells, results, lambda text: spelling(text).form not in _NOT_RESULTS),
            pc.and_(
                _filled(cells, *results), reduce(pc.or_, [has_white, has_black, rates_white, rates_black])
            ),
            pc.and_(rates_white, pc.or_(rates_black, has_black)),
            pc.and_(rates_black, has_white),
            pc.and_(pc.and_(has_white, has_black), "winner" in cells),  # perhaps a draw
        ]
        is_game = reduce(pc.or_, signs)
        first = min(self._header.places, key=self._header.places.__getitem__)
        for field in cells.keys() & {first, "white", "opponent"}:
            label = where(pc.invert(pc.and_(has_white, has_black)), cells[field])
            is_game = pc.and_not(is_game, is_among(pc.ascii_lower(label), _SUMS))
        for field in filter(self._header.has, RESULTS):
            heading = self._header.headings[self._header.places[field]].strip()
            is_game = pc.and_not(is_game, is_among(cells[field], [heading]))
        return is_game

    def _refuse_wide_rows(self, cells: Cells) -> None:
        if OVERFLOW in cells and (row := pc.index(cells[OVERFLOW].is_valid(), True).as_py()) >= 0:
            fields = sorted(set(self._header.places) & set(cells), key=self._header.places.__getitem__)
            start = ", ".join(cells[field][row].as_py() or "" for field in fields)
            raise FileError(
                f"has a row with more cells than the header ({printable(start, 80)}); "
                "put quotes around values that hold the separator"
            )

    def _settle(self, cells: Cells) -> None:
        self._is_settled = True
        stated = stated_colours(cells)
        self._states_owner = stated is not None and stated.null_count < len(stated)
        self._regular = None if self._states_owner else regular_player(cells)
        is_white = self._colours(cells)
        if self._header.is_one_sided and is_white is None and "pgn_result" not in cells:
            self._refuse_colours(cells)
        oriented = _oriented(cells, is_white)
        self._ignored = misleading_fields(oriented) - set(self._header.chosen)
        self._has_many_owners = (
            is_white is not None
            and cells.keys() >= {"my_name", "opponent"}
            and pc.any(pc.is_in(cells["opponent"].drop_null(), cells["my_name"])).as_py()
        )
        if any(map(self._header.has, RESULTS)):
            try:
                self._results = choose_column(self._header, oriented, is_white, self._states_owner)
            except FileError:
                if "pgn_result" not in cells:
                    raise

    def _colours(self, cells: Cells) -> pa.Array | None:
        """Whether the owner had White in each row. None for a sheet that shows no owner."""
        stated = stated_colours(cells) if self._states_owner else None
        return first_of(stated, colours_of(self._regular, cells) if self._regular else None)

    def _refuse_colours(self, cells: Cells) -> None:
        written = cells["my_color"].drop_null()[:1].to_pylist() if "my_color" in cells else []
        example = f' (it has "{printable(written[0])}")' if written else ""
        raise FileError(
            f"is kept from one player's side, but does not say which colour they had{example}; "
            "give it a column color that says white or black"
        )

    def _is_first_row(self, cells: Cells) -> pa.Array:
        """A list by player has each game twice, once from each side. The second of the two is left out."""
        is_white = self._colours(cells)
        oriented = _oriented(cells, is_white)
        fields = [
            field for field in ["white", "black", "date", "start", "event", "round"] if field in oriented
        ]
        games = zip(*(oriented[field].to_pylist() for field in fields), strict=True)
        firsts = []
        for game, as_white in zip(
            map(hash, games), [] if is_white is None else is_white.to_pylist(), strict=True
        ):
            step = 1 if as_white else -1
            firsts.append(self._unpaired[game] * step >= 0)
            self._unpaired[game] += step
        return pa.array(firsts, pa.bool_())

    def _tags(self, cells: Cells) -> pa.Table:
        is_white = self._colours(cells)
        tags = {
            field: column
            for field, column in _oriented(cells, is_white).items()
            if field not in self._ignored
        }
        results, endings = self._results.read(tags, is_white) if self._results else (None, None)
        tags["result"] = first_of(tags.get("pgn_result"), results, pa.nulls(_length(cells), pa.string()))
        if endings is not None and endings.null_count < len(endings):
            tags["termination"] = first_of(tags.get("termination"), endings)
        if "game_id" in tags:
            tags["game_id"] = without_rounded_ids(tags["game_id"])
        if self._states_owner and not self._has_many_owners:
            tags["owner"] = pc.if_else(is_white, "white", "black")
        fields = self._fields(tags)
        tags = tidied(tags, self._header)
        games = pa.table({field: column for field, column in tags.items() if field in TAGS})
        same = pa.repeat(pa.scalar(0, pa.int8()), games.num_rows)
        games = games.append_column("table_fields", pa.DictionaryArray.from_arrays(same, texts([fields])))
        if "moves" not in tags:
            return games
        from ..pgn.reader import with_fingerprints  # loading the scanner takes longer than most tables do

        lines = pc.binary_join_element_wise(tags["moves"].fill_null(""), "", "\n")
        return with_fingerprints(games.append_column("moves", lines))

    def _fields(self, tags: Cells) -> str:
        """The sheet's columns, from which SQL tells whose ratings these are."""
        marks = ["speed", "time_class"] if self._header.has_heading("timeclass") else []
        if self._header.is_export and self._header.has_heading("expectedscore", "ratingdiff"):
            marks.append("expected_score")
        return f" {' '.join([*(field for field in TAGS if field in tags and field != 'speed'), *marks])} "


def _oriented(cells: Cells, is_white: pa.Array | None) -> Cells:
    """The cells with the owner and the opponent as White and Black, where the sheet does not give those."""
    if is_white is None:
        return cells
    nothing = pa.nulls(len(is_white), pa.string())
    oriented = dict(cells)
    for tag, mine, theirs in [("{}", "my_name", "opponent"), ("{}_elo", "my_elo", "opponent_elo")]:
        if mine in cells or theirs in cells:
            pair = [cells.get(mine, nothing), cells.get(theirs, nothing)]
            oriented.setdefault(tag.format("white"), pc.if_else(is_white, *pair))
            oriented.setdefault(tag.format("black"), pc.if_else(is_white, *reversed(pair)))
    return oriented


def _length(cells: Cells) -> int:
    return len(next(iter(cells.values())))


def _filled(cells: Cells, *fields: str) -> pa.Array:
    """Whether each row has any of these fields."""
    rows = pa.repeat(False, _length(cells))
    for field in cells.keys() & fields:
        rows = pc.or_(rows, cells[field].is_valid())
    return rows


def _holds(cells: Cells, fields: list[str], test: Callable[[str], object]) -> pa.Array:
    """Whether each row passes the test in any of these fields."""
    rows = pa.repeat(False, _length(cells))
    for field in cells.keys() & fields:
        rows = pc.or_(
            rows, by_value(cells[field], lambda text: bool(test(text)), pa.bool_()).fill_null(False)
        )
    return rows
