"""The PGN scanner: compiled loops that find each game's tags and fingerprint its main line.

The text always ends with a line break, so a loop that stops at the end of a line needs no other bound.
All compiled code stays in this one file, because Numba renews its cache file by file.
"""

from functools import reduce
from itertools import chain

import numba
import numpy as np
from numpy.typing import NDArray

from ..tags import TAGS

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int64]

MAX_TAG_BYTES = 1 << 16
MAX_GAME_BYTES = 1 << 24

# How a game's text ended.
AT_RESULT, AT_NEXT_GAME, AT_END, IN_COMMENT, UNCLOSED_COMMENT, LONG_TAG = range(6)
# The columns of `facts`, which has a row for each game.
PLIES, FINGERPRINT, ENDED, TAGS_SEEN, END = range(5)
FACTS = 5
UNREAD = -1

COLUMNS = list(TAGS)
_SITE, _WHITE, _BLACK, _RESULT, _ENDING, _REMARK = map(
    COLUMNS.index, ["site", "white", "black", "result", "ending", "remark"]
)
_MAX_REMARK_BYTES = 200

_LF, _CR, _TAB, _SPACE, _QUOTE, _BACKSLASH, _DOT, _DASH, _SEMICOLON, _PERCENT = b'\n\r\t "\\.-;%'
_OPEN_TAG, _CLOSE_TAG, _OPEN_COMMENT, _CLOSE_COMMENT, _OPEN_LINE, _CLOSE_LINE = b"[]{}()"
_ZERO, _ONE, _LOWER_A, _LOWER_O, _UPPER_Z, _NAG, _NOVELTY = b"01aoZ$N"
_LOWER_CASE = 0x20
_C1, _G1, _LAST_RANK = 2, 6, 56

_BLANK, _NEWLINE, _BREAK, _NAME, _FILE, _RANK, _DIGIT, _OPENS_RESULT = (1 << bit for bit in range(8))
_KIND = np.zeros(256, np.uint8)
for _kind, _members in {
    _BLANK: b" \t\v\f\0\x1a\xa0",
    _NEWLINE: b"\r\n",
    _BREAK: b" \t\v\f\0\x1a\xa0\r\n.;[{}()$!?#",
    _NAME: bytes(byte for byte in range(128) if chr(byte).isalnum()) + b"_",
    _FILE: b"abcdefgh",
    _RANK: b"12345678",
    _DIGIT: b"0123456789",
    _OPENS_RESULT: b"01*+-=\xc2\xbd",
}.items():
    _KIND[list(_members)] |= _kind

# The spellings that close a game's moves, each followed by a line feed. SQL gives them their meaning.
_SCORES = [
    ("1", "0"),
    ("0", "1"),
    ("1/2", "1/2"),
    ("0.5", "0.5"),
    ("½", "½"),
    ("=", "="),
    ("+", "-"),
    ("-", "+"),
]
_SPELLINGS = [dash.join(score) for score in _SCORES for dash in ("-", ":", " - ", "–")]
_RESULTS = np.frombuffer(
    b"".join(
        dict.fromkeys(
            f"{spelling}\n".encode(encoding)
            for spelling in ["*", *_SPELLINGS, "1/2", "+/-", "-/+"]
            for encoding in ("utf-8", "cp1252")
        )
    ),
    np.uint8,
)
_LICHESS = np.frombuffer(b"https://lichess.org/", np.uint8)
_LICHESS_ID_BYTES = 8

_HASH_BITS = np.uint64((1 << 63) - 1)
_HASH_FACTOR = np.uint64(0x1E3779B97F4A7C15)
_NAME_BITS = (1 << 56) - 1

_compiled = numba.njit(cache=True, nogil=True)
_inlined = numba.njit(inline="always")


@_inlined
def _at(text: Bytes, index: int) -> int:
    return text[np.uint64(index)]  # unsigned, which spares Numba its check for negative indexes


@_inlined
def _is(text: Bytes, index: int, kind: int) -> bool:
    return _KIND[_at(text, index)] & kind != 0


@_inlined
def _skip(text: Bytes, index: int, kind: int) -> int:
    while _is(text, index, kind):
        index += 1
    return index


@_inlined
def _find(text: Bytes, index: int, kind: int) -> int:
    while not _is(text, index, kind):
        index += 1
    return index


@_inlined
def _mix(state: int, value: int) -> int:
    """One step of the hash. Fingerprints are stored, so this must never change.

    The product is unsigned, because what a signed overflow gives is up to the compiler.
    """
    state = int(np.int64((np.uint64(state ^ (value + 1)) * _HASH_FACTOR) & _HASH_BITS))
    return state ^ (state >> 29)


def _spell(state: int, letter: int) -> int:
    """One step of the number that stands for a tag's name, in either case."""
    return (state * 33 + (letter | _LOWER_CASE)) & _NAME_BITS


def tag_bit(tag: str) -> int:
    """The bit that stands for a tag in TAGS_SEEN."""
    return 1 << list(chain.from_iterable(TAGS.values())).index(tag)


# Known tags, in a table addressed by their number: (number, bit in `seen`, column).
_SLOTS = 1021
_KNOWN = np.full((_SLOTS, 3), -1, np.int64)
for _column, _tags in enumerate(TAGS.values()):
    for _tag in _tags:
        _number = reduce(_spell, _tag.encode(), 0)
        assert _KNOWN[_number % _SLOTS, 0] < 0, f"{_tag} shares a slot: change _SLOTS"
        _KNOWN[_number % _SLOTS] = _number, tag_bit(_tag), _column

_spelled = _inlined(_spell)


@_inlined
def _tag_name(text: Bytes, index: int) -> tuple[int, int]:
    """For a `[`: the slot of the tag's name (-1 if unknown), and where its value starts (-1 if no tag)."""
    start = after = _skip(text, index + 1, _BLANK)
    number = 0
    while _is(text, after, _NAME):
        number = _spelled(number, _at(text, after))
        after += 1
    value = _skip(text, after, _BLANK)
    slot = number % _SLOTS if _KNOWN[number % _SLOTS, 0] == number else -1
    if after > start and _at(text, value) == _QUOTE:
        return slot, value
    unquoted = slot >= 0 and value > after and (index == 0 or _is(text, index - 1, _NEWLINE))
    return slot, value if unquoted else -1


@_inlined
def _tag_value(text: Bytes, index: int) -> tuple[int, int, int]:
    """Where a value starts and ends, and where its tag ends. Quotes in it may not have been escaped."""
    quoted = _at(text, index) == _QUOTE
    start = index = index + 1 if quoted else index
    end = tag_end = -1
    while not _is(text, index, _NEWLINE):
        byte = _at(text, index)
        if byte == _QUOTE:
            bracket = _skip(text, index + 1, _BLANK)
            if _at(text, bracket) == _CLOSE_TAG:
                after = _skip(text, bracket + 1, _BLANK)
                if _is(text, after, _NEWLINE):
                    return start, index, after
                if _at(text, index - 1) != _BACKSLASH or _at(text, index - 2) == _BACKSLASH:
                    if _is(text, after, _BREAK | _DIGIT | _OPENS_RESULT):
                        return start, index, after
                    if end < 0:
                        end, tag_end = index, after
        elif byte == _CLOSE_TAG and not quoted:
            return start, index, index + 1
        index += 1
    if end >= 0:
        return start, end, tag_end
    end = index
    while end > start and (_at(text, end - 1) == _CLOSE_TAG or _at(text, end - 1) == _QUOTE):
        end -= 1
    return start, end, index


@_compiled
def _result_end(text: Bytes, index: int) -> int:
    """Where the result that starts here ends, or -1 if none does."""
    spelled = 0
    while spelled < len(_RESULTS):
        end = index
        while _RESULTS[spelled] != _LF and _RESULTS[spelled] == _at(text, end):
            spelled += 1
            end += 1
        if _RESULTS[spelled] == _LF and _is(text, end, _BREAK):
            return end
        spelled = _find(_RESULTS, spelled, _NEWLINE) + 1
    return -1


@_compiled
def _opens_moves(text: Bytes, index: int) -> bool:
    """Whether White's first move, as in `1. e4` or `1.Nf3`, starts here."""
    if _at(text, index) != _ONE or _at(text, index + 1) != _DOT:
        return False
    start = _skip(text, index + 2, _BLANK)
    end = _find(text, start, _BREAK)
    return 2 <= end - start <= 4 and _is(text, end - 2, _FILE) and _is(text, end - 1, _RANK)


@_compiled
def _comment_end(text: Bytes, index: int, stop: int, is_last: bool) -> tuple[int, int]:
    """For a `{`: where to go on, and -1, IN_COMMENT or UNCLOSED_COMMENT.

    A comment may quote tags. It was never closed if a game's tags follow and then another `{` or the end.
    """
    first_tag = -1
    tags = 0
    for inside in range(index + 1, stop):
        byte = _at(text, inside)
        if byte == _CLOSE_COMMENT:
            return inside + 1, -1
        if byte == _OPEN_TAG and _tag_name(text, inside)[1] >= 0:
            first_tag = inside if tags == 0 else first_tag
            tags += 1
        elif byte == _OPEN_COMMENT and tags >= 3:
            return first_tag, UNCLOSED_COMMENT
    return (first_tag, UNCLOSED_COMMENT) if is_last and tags >= 3 else (stop, IN_COMMENT)


@_compiled
def _past_last_comment(text: Bytes, index: int, stop: int) -> int:
    """Leap over a line of moves and comments, to the result after its last comment, if that is safe."""
    end, width = index, 128
    while width >= 32:
        while end + width <= stop:
            found = False
            for offset in range(width):  # no early exit, so that it compiles to vector instructions
                byte = _at(text, end + offset)
                found |= (byte <= np.uint8(_CR)) | (byte == np.uint8(_QUOTE)) | (byte == np.uint8(_SEMICOLON))
            if found:
                break
            end += width
        width //= 4
    while not _is(text, end, _NEWLINE):
        if _at(text, end) == _QUOTE or _at(text, end) == _SEMICOLON:
            return index
        end += 1
    for brace in range(end - 1, index, -1):
        if _at(text, brace) == _CLOSE_COMMENT:
            return brace + 1 if _result_end(text, _skip(text, brace + 1, _BLANK)) >= 0 else index
    return index


@_compiled
def _read_moves(text: Bytes, index: int, stop: int, is_last: bool) -> tuple[int, int, int, int, int]:
    """Read up to a result or the next game: (end, how it ended, result's start, plies, fingerprint).

    The fingerprint is a hash of the main line's destination squares, which SAN and UCI both give.
    """
    plies = fingerprint = depth = line_feeds = returns = 0
    while index < stop:
        byte = _at(text, index)
        kind = _KIND[byte]
        if kind & _BREAK:
            if byte in (_SPACE, _DOT):
                pass
            elif byte == _LF:
                line_feeds += 1
            elif byte == _CR:
                returns += 1
            elif byte == _OPEN_COMMENT:
                index, trouble = _comment_end(text, index, stop, is_last)
                if trouble >= 0:
                    return index, trouble, -1, plies, fingerprint
                line_feeds = returns = 0
                continue
            elif byte == _SEMICOLON:
                index = _find(text, index, _NEWLINE)
                line_feeds = returns = 0
                continue
            elif byte == _NAG:
                index = _skip(text, index + 1, _DIGIT)
                line_feeds = returns = 0
                continue
            elif byte == _OPEN_LINE:
                depth += 1
            elif byte == _CLOSE_LINE:
                depth = max(depth - 1, 0)
            elif byte == _OPEN_TAG and _tag_name(text, index)[1] >= 0:
                return index, AT_NEXT_GAME, -1, plies, fingerprint
            index += 1
            continue

        after_blank_line = line_feeds > 1 or returns > 1
        line_feeds = returns = 0
        if after_blank_line and plies > 1 and depth == 0 and _opens_moves(text, index):
            return index, AT_NEXT_GAME, -1, plies, fingerprint
        if byte == _PERCENT and (index == 0 or _is(text, index - 1, _NEWLINE)):
            index = _find(text, index, _NEWLINE)
            continue
        is_move_number = byte == _ONE and (_is(text, index + 1, _DIGIT) or _at(text, index + 1) == _DOT)
        if kind & _OPENS_RESULT and not is_move_number and depth == 0:
            end = _result_end(text, index)
            # +- and its like judge a position, unless they stand in place of all moves.
            if end >= 0 and (plies == 0 or kind & _DIGIT or end - index != 3 or byte > 127):
                return end, AT_RESULT, index, plies, fingerprint

        start, square, previous = index, -1, 0
        while not kind & _BREAK:
            if kind & _RANK and _KIND[previous] & _FILE:
                square = (previous - _LOWER_A) + 8 * (byte - _ONE)
            previous = byte
            index += 1
            byte = _at(text, index)
            kind = _KIND[byte]
        if depth > 0:
            continue
        if square < 0:
            first = _at(text, start)
            if first == _ZERO or first | _LOWER_CASE == _LOWER_O:
                circles = 0
                for inside in range(start, index):
                    letter = _at(text, inside)
                    if letter == first:
                        circles += 1
                    elif _KIND[letter] & _NAME and letter != _NOVELTY:
                        circles = -8
                if circles < 2:
                    continue
                if first == _ZERO and plies == 0:
                    return index, AT_RESULT, start, plies, fingerprint
                square = (_G1 if circles == 2 else _C1) + _LAST_RANK * (plies % 2)
            elif (
                plies > 0
                and index - start == 2
                and ((first == _DASH and previous == _DASH) or (first == _UPPER_Z and previous == _ZERO))
            ):
                square = 64  # a null move: -- or Z0
            else:
                continue
        plies += 1
        fingerprint = _mix(fingerprint, square)
    return stop, AT_END, -1, plies, fingerprint


@_inlined
def _next_game(text: Bytes, index: int, stop: int, is_last: bool) -> int:
    """Pass over whatever stands between games."""
    starts_line = True
    while index < stop:
        byte = _at(text, index)
        if byte == _OPEN_TAG and _tag_name(text, index)[1] >= 0:
            return index
        if starts_line and byte == _ONE and _opens_moves(text, index):
            return index
        if byte == _OPEN_COMMENT:
            index = _comment_end(text, index, stop, is_last)[0]
        elif byte == _SEMICOLON or (starts_line and byte == _PERCENT):
            index = _find(text, index, _NEWLINE)
        else:
            starts_line = _is(text, index, _NEWLINE) or (starts_line and _is(text, index, _BLANK))
            index += 1
    return stop


@_inlined
def _names_lichess_game(text: Bytes, start: int, end: int) -> bool:
    """Whether this is a game's address. An id in lower case alone might be a page, such as /analysis."""
    if end - start != len(_LICHESS) + _LICHESS_ID_BYTES:
        return False
    matches = True
    for offset in range(len(_LICHESS)):
        matches &= _at(text, start + offset) == _LICHESS[offset]
    is_word = True
    for index in range(end - _LICHESS_ID_BYTES, end):
        matches &= _is(text, index, _NAME)
        is_word &= _at(text, index) >= _LOWER_A
    return matches and not is_word


@_compiled
def _read_game(text: Bytes, index: int, stop: int, is_last: bool, spans: Ints, facts: Ints) -> None:
    """Fill one row of `spans` (each column's start and end) and of `facts`."""
    seen = seen_before_gap = repeats = 0
    gap = split = -1  # the last gap between tags; where the next game began, if this one has no moves
    plies = fingerprint = 0
    ended = AT_NEXT_GAME
    while True:
        slot, value = _tag_name(text, index) if _at(text, index) == _OPEN_TAG else (-1, -1)
        if value >= 0:
            tag = index
            start, end, index = _tag_value(text, value)
            if end - start > MAX_TAG_BYTES:
                ended = LONG_TAG
                break
            if slot >= 0:
                bit, column = _KNOWN[slot, 1], _KNOWN[slot, 2]
                if seen & bit:
                    # One tag given twice is a slip. Anything more is the next game.
                    repeats += 1
                    if split < 0 or gap > split:
                        split = gap if seen_before_gap & bit else tag
                    if seen_before_gap & bit or column in (_WHITE, _BLACK) or repeats >= 3:
                        for later in range(len(spans)):
                            if spans[later, 0] > split:
                                spans[later, 1] = spans[later, 0]
                        index, ended = split, AT_NEXT_GAME
                        break
                elif spans[column, 0] == spans[column, 1]:
                    spans[column, 0], spans[column, 1] = start, end
                seen |= bit
            line = (
                index + 2
                if _at(text, index) == _CR and index + 1 < stop and _at(text, index + 1) == _LF
                else index + 1
            )
            if line < stop and _is(text, index, _NEWLINE) and _at(text, line) == _OPEN_TAG:
                index = line
                continue

        moves = index
        is_lichess = _names_lichess_game(text, spans[_SITE, 0], spans[_SITE, 1])
        if is_lichess:
            while index + 1 < stop and _is(text, index, _BLANK | _NEWLINE):
                index += 1
            index = _past_last_comment(text, index, stop)
        index, ended, result, plies, fingerprint = _read_moves(text, index, stop, is_last)
        if ended == AT_NEXT_GAME and plies == 0:
            if _has_gap(text, moves, index):
                gap, seen_before_gap = index, seen
            continue
        if result >= 0 and spans[_RESULT, 1] - spans[_RESULT, 0] <= 1:
            spans[_ENDING, 0], spans[_ENDING, 1] = result, index
        if is_lichess:
            plies, fingerprint = UNREAD, 0
        elif plies == 0:
            spans[_REMARK, 0], spans[_REMARK, 1] = moves, min(index, moves + _MAX_REMARK_BYTES)
        break
    facts[PLIES], facts[FINGERPRINT], facts[ENDED] = plies, fingerprint, ended
    facts[TAGS_SEEN], facts[END] = seen, index


@_inlined
def _has_gap(text: Bytes, start: int, end: int) -> bool:
    """Whether more than one line break, or any text, stands between two tags."""
    line_feeds = returns = 0
    for index in range(start, end):
        line_feeds += _at(text, index) == _LF
        returns += _at(text, index) == _CR
        if line_feeds > 1 or returns > 1 or not _is(text, index, _BLANK | _NEWLINE):
            return True
    return False


@_compiled
def scan(text: Bytes, index: int, is_last: bool, spans: Ints, facts: Ints) -> int:
    """Read games from `index` until `spans` is full or the text ends, and say how many.

    A game that touches the end of the text is left for the next call, unless this text is the last.
    """
    games, stop = 0, len(text)
    while games < len(spans):
        index = _next_game(text, index, stop, is_last)
        if index == stop:
            break
        for column in range(spans.shape[1]):
            spans[games, column, 0] = spans[games, column, 1] = 0
        _read_game(text, index, stop, is_last, spans[games], facts[games])
        if not is_last and facts[games, ENDED] in (AT_END, IN_COMMENT):
            break
        index = facts[games, END]
        games += 1
    return games


@_compiled
def whole_lines(text: Bytes) -> int:
    """The length of the text up to its last line break."""
    size = len(text)
    while size > 0 and not _is(text, size - 1, _NEWLINE):
        size -= 1
    return size


@_compiled
def gather(text: Bytes, spans: Ints, offsets: NDArray[np.int32], high_bits: Bytes) -> Bytes:
    """Each column's values together, unescaped, in Arrow's layout. `high_bits` marks non-ASCII columns."""
    size = 0
    for game in range(len(spans)):
        for column in range(spans.shape[1]):
            size += spans[game, column, 1] - spans[game, column, 0]
    values = np.empty(size, np.uint8)
    size = 0
    for column in range(spans.shape[1]):
        bits = 0
        for game in range(len(spans)):
            offsets[column, game] = size
            index, end = spans[game, column, 0], spans[game, column, 1]
            while index < end:
                byte = _at(text, index)
                index += 1
                if byte == _BACKSLASH and index < end and _at(text, index) in (_QUOTE, _BACKSLASH):
                    byte = _at(text, index)
                    index += 1
                values[np.uint64(size)] = byte
                bits |= byte
                size += 1
        offsets[column, len(spans)] = size
        high_bits[column] = bits >> 7
    return values


@_compiled
def fingerprint_lines(text: Bytes, offsets: Ints, plies: Ints, fingerprints: Ints) -> None:
    """Read each line of `text` as the moves of one game."""
    for row in range(len(plies)):
        _, _, _, plies[row], fingerprints[row] = _read_moves(text, offsets[row], offsets[row + 1], True)
