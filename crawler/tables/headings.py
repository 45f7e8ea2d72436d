"""Which column of a table holds what."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..errors import FileError
from ..tags import TAGS

HEADER_SEARCH_ROWS = 50
# The columns that can hold a result, in the order they are tried.
RESULTS = [
    "result",
    "white_result",
    "my_result",
    "winner",
    "black_result",
    "opponent_result",
    "outcome",
    "score",
]

_WHITE = "whites?|weiss|blanc(a?s)?|brancas|bianco|wit|beli|белые"
_BLACK = "blacks?|schwarz|noirs?|negras|pretas|nero|zwart|črni|ч[её]рные"
_ME = "my|me|your|our|own|self|player|user|hero"
_OPPONENT = "opp?onents?|oppo?|their|enemy|rival"
_RATING = "(fide|uscf|ecf|pre|pregame)?(elo|rating|rtg|elorating|dwz|uscf|ecf|рейтинг)(before|pre|pregame)?"
_LATER_RATING = "(post(game)?(elo|rating)|(elo|rating)(after|post))"
_NAME = "name|username|user"
_RESULT = "results?|outcome|ergebnis|r[eé]sultat|resultado|risultato|uitslag|rezultat|результат"
_COLOUR = "colou?r|side|pieces"
_CHANGE = "(rating|elo)(diff|change)"


def _of(side: str, what: str) -> str:
    """As in white_rating, players.white.rating and Elo of White."""
    return f"(players?)?({side})(player|user)?({what})|({what})(of)?({side})"


# Patterns for a heading without case, spaces or punctuation. Of several that match, the earlier wins.
# A field's own name and its PGN tags come before these, so most tags need no entry.
_OTHER_HEADINGS = {
    **{
        field: patterns
        for colour, side in [("white", _WHITE), ("black", _BLACK)]
        for field, patterns in {
            colour: [_of(f"{side}|{colour[0]}", f"{_NAME}|player"), side, _of(side, "id")],
            f"{colour}_elo": [_of(f"{side}|{colour[0]}", _RATING)],
            f"{colour}_result": [f"{colour}score", _of(f"{side}|{colour[0]}", f"{_RESULT}|score")],
            f"{colour}_rating_diff": [_of(f"{side}|{colour[0]}", _CHANGE)],
            f"{colour}_title": [_of(side, "title")],
        }.items()
    },
    "my_name": [f"({_ME})({_NAME})|username|user|player|me|name"],
    "my_elo": [_of(_ME, _RATING), _RATING, f"({_ME})?{_LATER_RATING}"],
    "my_result": [
        _of(_ME, f"{_RESULT}|score|points"),
        f"({_RESULT})for({_ME})|(my)?win(or)?los[es]s?(draw)?|wld?",
    ],
    "my_color": [
        _of(_ME, _COLOUR),
        f"({_COLOUR})(played)?|pi?ececolou?r|play(ed|ing)(as|colou?r|side)|wb|farbe",
    ],
    "is_white": [f"({_ME}|i)?(is|was|am|as|played|playedas)white"],
    "opponent": [_of(_OPPONENT, _NAME), f"{_OPPONENT}|against|vs|gegner", _of(_OPPONENT, "id")],
    "opponent_elo": [_of(_OPPONENT, _RATING), _of(_OPPONENT, _LATER_RATING)],
    "opponent_result": [_of(_OPPONENT, _RESULT)],
    "opponent_color": [_of(_OPPONENT, _COLOUR)],
    "result": [f"(?!outcome)(game|match|pgn)?({_RESULT})|res"],
    "winner": ["winner(colou?r|name|username)|wonby|whowon"],
    "outcome": [],
    "score": ["points"],
    "date": ["(game|start)?dates?|playedon|dateplayed|datum|fecha|data|дата"],
    "start": [
        "started(at)?|createdat|playedat|(utc|start|game)?datetime(utc)?|timestamp|starttime(utc)?",
        "time",
    ],
    "end_time": ["end(ed)?at|end(time|datetime|timestamp)(utc)?|lastmoveat"],
    "year": [],
    "month": [],
    "day": [],
    "event": ["tournament(name)?|eventname"],
    "site": ["platform"],
    "round": ["rd|rnd|runde"],
    "eco": ["openingeco|(eco|opening)code"],
    "opening": ["opening(full)?name|econame"],
    "time_control": ["timeincrement|incrementcode|tc"],
    "speed": ["perf"],
    "rated": ["israted"],
    "termination": ["victorystatus|(end|result|termination)reason|status"],
    "variant": ["rules"],
    "fen": ["initial(setup|fen)|start(ing)?fen"],
    "link": ["(game)?(link|url)"],
    "game_id": ["id|uuid"],
    "ply_count": ["plies|turns"],
    "moves": ["movetext|an|san|movessan|uci|notations?"],
    "pgn": ["(game|full)pgn|pgn(text|string)"],
}
_WORKED_OUT = {"lichess_id", "table_fields"}
FIELDS = [field for field in dict.fromkeys([*TAGS, *_OTHER_HEADINGS]) if field not in _WORKED_OUT]


@lru_cache(4096)
def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading)).casefold()


_PATTERNS = {
    field: ["|".join(map(plain, [field, *TAGS.get(field, [])])), *_OTHER_HEADINGS.get(field, [])]
    for field in FIELDS
}


@lru_cache(4096)
def _fields_named(name: str) -> list[tuple[int, str]]:
    """The fields that a plain heading can stand for, each with the rank of its pattern."""
    if not name[:1].isalpha():
        return []
    return [
        (rank, field)
        for field, patterns in _PATTERNS.items()
        for rank, pattern in enumerate(patterns)
        if re.fullmatch(pattern, name)
    ]


class NoGamesError(FileError):
    """A workbook or JSON file about something else. Met in a folder or an archive, it is passed over."""


@dataclass(frozen=True)
class Header:
    headings: Sequence[str]
    places: Mapping[str, int]  # each field's place among the headings
    chosen: Mapping[str, str]  # the headings that the user named

    def has(self, *fields: str) -> bool:
        return all(field in self.places for field in fields)

    @property
    def fields(self) -> list[str]:
        """From left to right."""
        return sorted(self.places, key=self.places.__getitem__)

    def has_heading(self, *names: str) -> bool:
        return any(plain(heading) in names for heading in self.headings)

    def heading(self, field: str) -> str:
        return printable(self.headings[self.places[field]])

    @property
    def is_export(self) -> bool:
        """Whether chessq wrote this table, as no other program gives these columns these names."""
        return self.has_heading("whitescore") and self.has_heading("pool", "playedon", "expectedscore")

    @property
    def is_about_games(self) -> bool:
        return any(map(self.has, ["white", "white_elo", "opponent", "opponent_elo"]))

    @property
    def has_colour(self) -> bool:
        return self.has("my_color") or self.has("opponent_color") or self.has("is_white")

    @property
    def is_one_sided(self) -> bool:
        """Whether the players are given as me and the opponent, rather than as White and Black."""
        if self.has("white_elo", "black_elo") or self.has("my_elo", "opponent_elo"):
            return not self.has("white_elo", "black_elo")
        return not self.has("white", "black") and (self.has("opponent") or self.has("opponent_elo"))

    @property
    def missing(self) -> list[str]:
        if self.has("pgn"):
            needed = []
        elif self.is_one_sided:
            needed = [] if self.has_colour or self.has("white", "black") else ["my_color"]
        else:
            needed = [] if self.has("white", "black") else ["white_elo", "black_elo"]
        if not any(map(self.has, ["pgn", *RESULTS])):
            needed.append("result")
        return [field for field in dict.fromkeys([*needed, *self.chosen]) if not self.has(field)]

    @property
    def found(self) -> str:
        return ", ".join(filter(None, map(printable, self.headings[:40]))) or "none"

    @property
    def how_to_name_ratings(self) -> str:
        mine = "--column my_elo=HEADING --column opponent_elo=HEADING"
        if self.is_one_sided:
            return f"Name the ratings as in {mine}"
        return (
            "If one column is always White's rating, use --column white_elo=HEADING "
            "--column black_elo=HEADING; "
            f"if it is always yours, use {mine}{'' if self.has_colour else ' --column my_color=HEADING'}"
        )

    @property
    def refusal(self) -> str | None:
        """Why games cannot be read under this header, and what to do about it."""
        for field in sorted({"white_elo", "black_elo"} & set(self.chosen) & set(self.places)):
            if re.fullmatch(_of(f"{_ME}|{_OPPONENT}", _RATING), plain(self.heading(field))):
                return (
                    f"is kept from one player's side, so {self.heading(field)} is not always {field}. "
                    "Leave that option out, and give the table a column color that says white or black"
                )
        if not (missing := self.missing):
            return None
        if missing[0] == "my_color":
            advice = "Add a column color that says white or black, or name it as in --column my_color=HEADING"
        elif missing[0].endswith("_elo") and missing[0] not in self.chosen:
            advice = self.how_to_name_ratings
            if not self.has_colour:
                advice += (
                    ". A table with no ratings needs columns for the names of White and Black, "
                    "as in --column white=HEADING --column black=HEADING"
                )
        elif missing[0] == "result" and "result" not in self.chosen:
            advice = (
                "If a column has White's result, use --column white_result=HEADING; "
                "if it has yours, use --column my_result=HEADING"
            )
        else:
            advice = f"Name one as in --column {missing[0]}=HEADING"
        needed = "my_color, my_elo, opponent_elo" if self.is_one_sided else "white_elo, black_elo"
        return (
            f"has no column for {', '.join(missing)}. Found: {self.found}. Needed: {needed}, result. {advice}"
        )


def printable(text: str, length: int = 40) -> str:
    """The start of a heading or a cell, for a message."""
    return "".join(letter if letter.isprintable() else " " for letter in text.strip()[:length])


def read_header(headings: Sequence[str], chosen: Mapping[str, str]) -> Header:
    names = [plain(heading) for heading in headings]
    places = {field: names.index(plain(name)) for field, name in chosen.items() if plain(name) in names}
    names = _with_owner_as_me(names)
    places |= _paired_ratings(names, places)
    matches = [
        (rank, place, field) for place, name in enumerate(names) for rank, field in _fields_named(name)
    ]
    for _, place, field in sorted(matches):
        if field not in places and field not in chosen and place not in places.values():
            places[field] = place
    header = Header(headings, places, chosen)
    # Chess.com's `fen` is the last position, and a club's `Pool` is a group of players.
    misleading = [] if header.is_export else ["pool", "set_aside", "owner"]
    if header.has("fen") and names[places["fen"]] == "fen" and "setup" not in names:
        misleading.append("fen")
    kept = {field: place for field, place in places.items() if field in chosen or field not in misleading}
    return Header(headings, kept, chosen)


def _with_owner_as_me(names: list[str]) -> list[str]:
    """People put their own name in headings: ana_color and ana_rating are my_color and my_rating."""
    for name in names:
        owner = re.escape(re.sub("colou?r$", "", name))
        is_unknown_colour = owner not in ("", name, "winner", "loser") and not _fields_named(name)
        if is_unknown_colour and any(re.fullmatch(owner + _RATING, other) for other in names):
            return [re.sub(f"^{owner}", "my", other) for other in names]
    return names


def _paired_ratings(names: Sequence[str], taken: Mapping[str, int]) -> dict[str, int]:
    """A pairing list has the same heading twice: White, Rtg, Result, Black, Rtg."""
    ratings = [place for place, name in enumerate(names) if re.fullmatch(f"{_RATING}[12]?", name)]
    colours = [field for name in names for _, field in _fields_named(name) if field in ("white", "black")]
    fields = [f"{colour}_elo" for colour in dict.fromkeys(colours)]
    if len(ratings) != 2 or len(fields) != 2 or names[ratings[0]] != names[ratings[1]].removesuffix("1"):
        return {}
    return {} if set(ratings) & set(taken.values()) else dict(zip(fields, ratings, strict=True)) | dict(taken)


def best_header(rows: Iterable[Sequence[str]], chosen: Mapping[str, str]) -> tuple[int, Header]:
    """The first row that has all the needed headings, and its number; or else the row most like a header."""
    headers = []
    for number, row in enumerate(rows):
        header = read_header(row, chosen)
        if not header.missing:
            return number, header
        headers.append((number, header))
    empty = (0, read_header([], chosen))
    return max(headers, key=lambda pair: (len(pair[1].places), len(pair[1].headings)), default=empty)
