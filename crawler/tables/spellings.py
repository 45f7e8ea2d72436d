"""The ways in which tables write a result, as far as it matters whose result it is."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache


class Form(Enum):
    WORD = auto()  # win, loss, resigned
    NUMBER = auto()  # 1, 0
    PAIR = auto()  # 1-0, 0-1
    COLOUR = auto()  # white, Black won
    DRAWN = auto()  # agreed, stalemate, 0.5
    NEUTRAL = auto()  # the same from both sides, and left for SQL to read: draw, *, +/-, forfeit
    CODE = auto()  # -1, 2
    DATE = auto()  # what a spreadsheet makes of 1-0
    OTHER = auto()  # perhaps a name


@dataclass(frozen=True)
class Spelling:
    form: Form
    won: bool | None = None
    how: str | None = None  # how the game ended


_HOW = r"(?:\W+(?:by |on |via )?(?P<how>(?:check)?mate|resign\w*|time.*|abandon\w*|forfeit|default)\W*)?"
_LOSSES = "resigned|timeout|checkmated|abandoned|kingofthehill|threecheck|bughousepartnerlose"
_DRAWS = "agreed|repetition|stalemate|insufficient|50move|timevsinsufficient"
_NO_GAME = "forfeit|default|bye|w/?o|unplayed|not played|adjourned|postponed|unfinished|aborted|ongoing"
_ZEROS, _DASH = r"([.,]0+)?", " ?[-–—−:] ?"
# Each spelling in lower case, its form, and whether it is a win.
_SPELLINGS = [
    (rf"(?:w|win|won|victory|me){_HOW}", Form.WORD, True),
    (rf"(?:l|loss|lost|loo?se|defeat|opponent){_HOW}", Form.WORD, False),
    (rf"(?P<how>{_LOSSES})", Form.WORD, False),
    (rf"1{_ZEROS}(e\+?0+)?", Form.NUMBER, True),
    (rf"0{_ZEROS}(e\+?0+)?", Form.NUMBER, False),
    (rf"1{_ZEROS}{_DASH}0{_ZEROS}", Form.PAIR, True),
    (rf"0{_ZEROS}{_DASH}1{_ZEROS}", Form.PAIR, False),
    (rf"(?P<how>{_DRAWS})|drew|0?[.,]50*|5{_ZEROS}e-0?1", Form.DRAWN, None),
    (rf"(-1|2|3){_ZEROS}", Form.CODE, None),
    (r"(\d\d?[-. ])?(jan|feb)(-\d+)?|(\d+[-/.]\d+[-/.]\d+|0?[01]:0[01]:00)( .*)?", Form.DATE, None),
    (r"b|(white|black)([ _]?(w[io]ns?|lost|resign\w+)\b.*)?", Form.COLOUR, None),
    (rf"d|tie|remis|(game )?drawn?\b.*|[-=*?]|[-+=01].*[-–—−:/].*|{_NO_GAME}", Form.NEUTRAL, None),
]


@lru_cache(4096)
def spelling(text: str) -> Spelling:
    narrow = unicodedata.normalize("NFKC", text[:200]).replace("\N{FRACTION SLASH}", "/")
    words = " ".join(narrow.lower().split()).strip(" “”").rstrip(".")
    for pattern, form, won in _SPELLINGS:
        if match := re.fullmatch(pattern, words):
            return Spelling(form, won, match.groupdict().get("how"))
    return Spelling(Form.OTHER)


_WINS = r"won|wins?|beats?|defeat(?:s|ed)"
_LOSES = r"lost|loses|resign(?:s|ed)|forfeit(?:s|ed)|timed out|flagged|ran out|(?:was|got) \w*mated|abandoned"
_SENTENCE = re.compile(rf"(?i)(?P<subject>.+?)\s+(?P<rest>(?:{_WINS}|(?P<loses>{_LOSES}))\b.*)")
_WIN_FOR = re.compile(r"(?i)^(?:(?:win|victory) for|won by|winner:?)\s+")


def read_sentence(text: str, white: str | None, black: str | None) -> tuple[str | None, str | None]:
    """Of "Jan won on time", if Jan Hrast had Black: the result 0-1, and "Black won on time"."""
    match = _SENTENCE.fullmatch(text[:500])
    subject = _words(match["subject"] if match else _WIN_FOR.sub("", text))
    names = {"White": _words(white or ""), "Black": _words(black or "")}
    in_full = [colour for colour, name in names.items() if name == subject]
    in_part = [
        colour for colour, name in names.items() if subject < name or (match and set() < name < subject)
    ]
    meant = in_full or in_part
    if not subject or len(meant) != 1:
        return None, None
    white_won = (meant[0] == "White") != bool(match and match["loses"])
    return "1-0" if white_won else "0-1", f"{meant[0]} {match['rest']}" if match else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text.casefold()))
