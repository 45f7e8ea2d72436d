"""Turns a table's results to White's side. A result that is White's already is left for SQL to read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import pyarrow as pa

from ..errors import FileError
from .cells import Cells, by_value, is_among, pc, texts, where
from .headings import RESULTS, Header, printable
from .owner import ratings_follow

DRAW = "1/2-1/2"
_HOW_TO_WRITE = "write 1-0 where White won, 0-1 where Black won, and 1/2-1/2"
_READABLE_SHARE = 0.9  # a column with fewer results than this among its cells holds something else


class Form(Enum):
    """How a result is written."""

    WORD = auto()  # win, loss, resigned
    NUMBER = auto()  # 1, 0
    PAIR = auto()  # 1-0, 0-1
    COLOUR = auto()  # white, Black won
    DRAWN = auto()  # a way to draw: agreed, stalemate
    NEUTRAL = auto()  # the same from both sides, or not played: draw, 0.5, *, +/-
    CODE = auto()  # -1, 2
    DATE = auto()  # what a spreadsheet makes of 1-0
    OTHER = auto()  # perhaps a name


class Side(Enum):
    """Whose win a 1 or "win" is."""

    WHITE = auto()
    BLACK = auto()
    OWNER = auto()
    OPPONENT = auto()


_SIDED = [Form.WORD, Form.NUMBER, Form.PAIR]
_SIDES = {
    "white_result": Side.WHITE,
    "black_result": Side.BLACK,
    "my_result": Side.OWNER,
    "opponent_result": Side.OPPONENT,
}
_HOW = r"(?:\W+(?:by |on |via )?(?P<how>(?:check)?mate|resign\w*|time.*|abandon\w*|forfeit|default)\W*)?"
_LOSSES = "resigned|timeout|checkmated|abandoned|kingofthehill|threecheck|bughousepartnerlose"
_DRAWS = "agreed|repetition|stalemate|insufficient|50move|timevsinsufficient"
# Each spelling in lower case, its form, and whether it is a win.
_SPELLINGS = [
    (rf"(?:w|win|won|victory|me){_HOW}", Form.WORD, True),
    (rf"(?:l|loss|lost|loo?se|defeat|opponent){_HOW}", Form.WORD, False),
    (rf"(?P<how>{_LOSSES})", Form.WORD, False),
    (r"1([.,]0+)?", Form.NUMBER, True),
    (r"0([.,]0+)?", Form.NUMBER, False),
    (r"1([.,]0+)? ?[-–—−:] ?0([.,]0+)?", Form.PAIR, True),
    (r"0([.,]0+)? ?[-–—−:] ?1([.,]0+)?", Form.PAIR, False),
    (rf"(?P<how>{_DRAWS})|drew", Form.DRAWN, None),
    (r"(-1|2|3)(\.0)?", Form.CODE, None),
    (r"(\d\d?[-. ])?(jan|feb)(-\d+)?|(\d+[-/.]\d+[-/.]\d+|0?[01]:0[01]:00)( .*)?", Form.DATE, None),
    (r"b|(white|black)([ _]?(w[io]ns?|lost|resign\w+)\b.*)?", Form.COLOUR, None),
    (r"d|tie|remis|(game )?drawn?\b.*|0?[.,]50*|[½=*]|1/2|[-+½01].*[-–—−:/].*", Form.NEUTRAL, None),
]
_WIDE_DIGITS = str.maketrans("０１２３", "0123")  # noqa: RUF001
_WINS = r"won|wins?|beats?|defeat(?:s|ed)"
_LOSES = r"lost|loses|resign(?:s|ed)|forfeit(?:s|ed)|timed out|flagged|ran out|(?:was|got) \w*mated|abandoned"
_SENTENCE = re.compile(rf"(?i)(?P<subject>.+?)\s+(?P<rest>(?:{_WINS}|(?P<loses>{_LOSES}))\b.*)")
_WIN_FOR = re.compile(r"(?i)^(?:(?:win|victory) for|won by|winner:?)\s+")


@dataclass(frozen=True)
class Spelling:
    form: Form
    won: bool | None = None
    how: str | None = None  # how the game ended


@lru_cache(4096)
def spelling(text: str) -> Spelling:
    words = " ".join(text[:200].lower().translate(_WIDE_DIGITS).split()).strip(" “”").rstrip(".")
    for pattern, form, won in _SPELLINGS:
        if match := re.fullmatch(pattern, words):
            return Spelling(form, won, match.groupdict().get("how"))
    return Spelling(Form.OTHER)


@dataclass(frozen=True)
class ResultColumn:
    """The column that a table's results are read from, and how."""

    field: str
    sides: Mapping[Form, Side]  # a form that is not here could be either side's
    w_is_white: bool  # beside b and d, rather than l and d
    refusal: str  # what to say of a result that could be either side's

    @property
    def needs_owner(self) -> bool:
        return bool({Side.OWNER, Side.OPPONENT} & set(self.sides.values()))

    def spelling(self, text: str) -> Spelling:
        return Spelling(Form.COLOUR) if self.w_is_white and text.lower() == "w" else spelling(text)

    def read(self, cells: Cells, is_white: pa.Array | None) -> tuple[pa.Array, pa.Array]:
        """White's results, and what they say of how each game ended."""
        column = cells[self.field]
        named, sentences = self._by_name(cells)
        unnamed = where(named.is_null(), column)
        as_white = by_value(unnamed, lambda text: self._for_white(text, owner_is_white=True))
        if self.needs_owner and is_white is not None:
            as_black = by_value(unnamed, lambda text: self._for_white(text, owner_is_white=False))
            as_white = pc.if_else(is_white, as_white, as_black)
        endings = [
            by_value(cells[field], lambda text: spelling(text).how) for field in RESULTS if field in cells
        ]
        return pc.coalesce(named, as_white, _drawn_by_status(cells)), pc.coalesce(sentences, *endings)

    def _for_white(self, text: str, owner_is_white: bool) -> str:
        read, quoted = self.spelling(text), f'has the result "{printable(text).lower()}"'
        if read.form is Form.CODE:
            raise FileError(f"{quoted}, which does not say which colour won; {_HOW_TO_WRITE}")
        if read.form is Form.DATE:
            raise FileError(
                f"{quoted}: a spreadsheet has turned results into dates; enter them again as text"
            )
        if read.form not in _SIDED:
            return DRAW if read.form is Form.DRAWN else text
        if read.form not in self.sides:
            raise FileError(f"{quoted}, which does not say which colour won. {self.refusal}")
        whites = {Side.WHITE, Side.OWNER if owner_is_white else Side.OPPONENT}
        return "1-0" if read.won == (self.sides[read.form] in whites) else "0-1"

    def _by_name(self, cells: Cells) -> tuple[pa.Array, pa.Array]:
        """The results that name a player, and the sentences among them, with a colour for the name."""
        column = cells[self.field]
        nothing = pa.nulls(len(column), pa.string())
        white, black = cells.get("white", nothing), cells.get("black", nothing)
        is_name = by_value(column, lambda text: self.field == "winner" or len(text) > 3, pa.bool_())
        results = pc.coalesce(
            where(pc.and_(is_name, pc.equal(column, white)), "1-0"),
            where(pc.and_(is_name, pc.equal(column, black)), "0-1"),
        )
        is_other = by_value(
            where(results.is_null(), column), lambda text: spelling(text).form is Form.OTHER, pa.bool_()
        )
        is_other = is_other.fill_null(False)
        rows = zip(*(part.filter(is_other).to_pylist() for part in (column, white, black)), strict=True)
        read = [_read_sentence(*row) for row in rows]
        return (
            pc.replace_with_mask(results, is_other, texts([result for result, _ in read])),
            pc.replace_with_mask(nothing, is_other, texts([sentence for _, sentence in read])),
        )


def _read_sentence(text: str, white: str | None, black: str | None) -> tuple[str | None, str | None]:
    """ "Jan Hrast won on time" gives 0-1 and "Black won on time". A part of one player's name will do."""
    match = _SENTENCE.fullmatch(text[:500])
    subject = _words(match["subject"] if match else _WIN_FOR.sub("", text))
    names = {"White": _words(white or ""), "Black": _words(black or "")}
    meant = [colour for colour, name in names.items() if name and name == subject] or [
        colour
        for colour, name in names.items()
        if name and subject and (subject < name or (match and name < subject))
    ]
    if len(meant) != 1:
        return None, None
    white_won = (meant[0] == "White") != bool(match and match["loses"])
    return "1-0" if white_won else "0-1", f"{meant[0]} {match['rest']}" if match else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text.casefold()))


def _drawn_by_status(cells: Cells) -> pa.Array:
    """Lichess names no winner for a draw, and says what happened in `status`."""
    if "winner" not in cells or "termination" not in cells:
        return pa.nulls(len(next(iter(cells.values()))), pa.string())
    is_drawn = is_among(pc.utf8_lower(cells["termination"]), ["draw", "stalemate", "outoftime", "timeout"])
    return where(pc.and_(is_drawn, cells["winner"].is_null()), DRAW)


def choose_column(
    header: Header, cells: Cells, is_white: pa.Array | None, states_owner: bool
) -> ResultColumn:
    """The first column whose cells in these rows can be read in just one way. The user's choice is final."""
    fields = [field for field in RESULTS if field in header.chosen] or list(filter(header.has, RESULTS))
    refusals, columns = [], []
    for field in fields:
        column = _column(header, field, cells, is_white, states_owner)
        try:
            results = column.read(cells, is_white)[0].drop_null()
            _refuse_blank_winners(column, cells, results)
        except FileError as error:
            refusals.append(error)
            continue
        is_readable = by_value(results, lambda text: spelling(text).form is not Form.OTHER, pa.bool_())
        if is_readable.true_count > _READABLE_SHARE * len(results):
            return column
        columns.append((is_readable.true_count, column))
    if refusals:
        raise refusals[0]
    return max(columns, key=lambda pair: pair[0])[1]


def _column(
    header: Header, field: str, cells: Cells, is_white: pa.Array | None, states_owner: bool
) -> ResultColumn:
    letters = {text.lower() for text in cells[field].drop_null().unique().to_pylist() if len(text) == 1}
    is_mine = header.is_one_sided or (field not in _SIDES and states_owner)
    w_is_white = "l" not in letters and (
        "b" in letters or field == "winner" or not (is_mine or field in _SIDES)
    )
    sides = _sides(header, field, cells, is_white, states_owner)
    if is_white is None:
        sides = {form: side for form, side in sides.items() if side in (Side.WHITE, Side.BLACK)}
    heading = header.heading(field)
    mine = f"use --column my_result={heading}" if field != "my_result" else "write win, loss and draw"
    if is_white is None:
        mine = f"add a column color that says white or black, and use --column my_result={heading}"
    refusal = f"If it is always White's result, use --column white_result={heading}; if it is yours, {mine}"
    return ResultColumn(field, sides, w_is_white, refusal)


def _sides(
    header: Header, field: str, cells: Cells, is_white: pa.Array | None, states_owner: bool
) -> dict[Form, Side]:
    """Whose each form of result is: as the heading says, or the owner's ratings show, or custom has it."""
    stated = _SIDES.get(field)
    if stated and (field in header.chosen or stated is Side.WHITE):
        return dict.fromkeys(_SIDED, stated)
    if stated:
        sides = {Form.WORD: stated, Form.NUMBER: stated}  # but "my result: 1-0" could be either
    elif header.is_one_sided:
        sides = {Form.WORD: Side.OWNER, Form.NUMBER: Side.OWNER, Form.PAIR: Side.WHITE}
    elif states_owner:
        sides = {Form.WORD: Side.OWNER, Form.PAIR: Side.WHITE}
    else:
        sides = {Form.NUMBER: Side.WHITE, Form.PAIR: Side.WHITE}
    if is_white is None or stated in (Side.BLACK, Side.OPPONENT):
        return sides
    for form in [Form.PAIR] if stated else _SIDED:
        won = by_value(cells[field], lambda text, form=form: _won_in(form, text), pa.bool_())
        if won.null_count < len(won) and (is_owners := ratings_follow(cells, is_white, won)) is not None:
            sides[form] = Side.OWNER if is_owners else Side.WHITE
    return sides


def _won_in(form: Form, text: str) -> bool | None:
    return spelling(text).won if spelling(text).form is form else None


def _refuse_blank_winners(column: ResultColumn, cells: Cells, results: pa.Array) -> None:
    """Where a column names the winner and no game is drawn, a blank could be a draw or no result."""
    written = cells[column.field]
    if len(results) == len(written):
        return
    names_winner = column.field == "winner" or any(
        column.spelling(text).form is Form.COLOUR for text in written.drop_null().unique().to_pylist()
    )
    forms = {spelling(text).form for text in results.unique().to_pylist() if text != "*"}
    if names_winner and forms and Form.NEUTRAL not in forms:
        raise FileError('has games with no winner and no draws; write "draw" for a draw, and * for no result')
