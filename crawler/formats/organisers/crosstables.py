"""The crosstable of a Swiss as chess-results.com exports it: a row for each player, with cells like 84b1."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...errors import FileError
from ..tables.cells import Row, whole_number
from ..tables.headings import is_crosstable, player_columns, printable, round_columns
from ..tables.languages import plain
from ..tables.spellings import code_of, points_in
from .titles import event_tags, facts_in, is_tiebreak, sections, standing_columns
from .tournament import Entry, Player, Report, Tournament, is_returned, report_of, standing_of

# The opponent's number, a colour and the points; or the points of a bye alone, as in -1.
_GAME = re.compile(r"(?P<opponent>\d{1,5})(?P<colour>[^\W\d]|-(?=[-+]))(?P<points>.*)")
# The letters for White and Black in the site's languages. A `b` is White beside `n`, for blancas and negras.
_COLOURS = ["wb", "ws", "bn", "bp", "wz", "бч"]
_WITHOUT_COLOUR = re.compile(r"([wdl])(\d{1,5})")  # as on a wall chart: W12 is a win against number 12
_LETTERS = {"w": 1, "d": 0.5, "l": 0}
_FORFEITS = {"+": 1, "-": 0}
_NUMBER = re.compile("rk|rank|rg|no|nr|sno|snr|pos|place|")
_MAX_TITLE_CELLS = 3


def read_crosstables(rows: Iterable[Row]) -> Iterator[Report]:
    for above, (headings, *below) in sections(rows, is_crosstable):
        columns, rounds = player_columns(headings), round_columns(headings)
        name = columns.pop("name")[0]
        below = [_with_whole_cells(row, headings, rounds) for row in below]
        numbers = [
            place
            for place, heading in enumerate(headings)
            if _NUMBER.fullmatch(plain(heading)) and (heading or place < name)
        ]
        lines = [row for row in below if row[name] and _is_player(row, [*numbers, *rounds.values()])]
        games = (_GAME.fullmatch(code_of(row[place])) for row in lines for place in rounds.values())
        letters = {game["colour"] for game in games if game}
        colours = max(_COLOURS, key=lambda pair: len(letters & set(pair)))
        players = []
        for row in lines:
            player = Player(row[name], {tag: row[places[0]] for tag, places in columns.items()})
            for round_, place in rounds.items():
                if entry := _entry(row[place], colours, player.name, round_):
                    player.entries[round_] = entry
            players.append(player)
        titles = [row for row in above if sum(map(bool, row)) <= _MAX_TITLE_CELLS]
        tags = event_tags(titles)
        tournament = Tournament(
            tags, _numbered(players, [[row[place] for row in lines] for place in numbers])
        )
        facts = facts_in(
            [*(row for row in titles if not is_tiebreak(row)), *filter(is_tiebreak, below)], tags
        )
        points, rank = standing_columns(headings, facts)
        standings = [
            standing_of(player.name, row, points, rank, tournament.last_result(player))
            for player, row in zip(players, lines, strict=True)
        ]
        for place, line in enumerate(standings[1:], 1):  # a shared rank is left blank
            standings[place] = replace(line, rank=line.rank or standings[place - 1].rank)
        yield report_of(tournament, replace(facts, lists_byes=True, standings=standings))


def _with_whole_cells(row: Row, headings: Row, rounds: dict[int, int]) -> Row:
    """A round may have three cells, for the opponent, the colour and the points, under one heading."""
    row = row + [""] * (len(headings) + 2 - len(row))
    for place in rounds.values():
        if not any(headings[place + 1 : place + 3]):
            opponent, colour, points = row[place : place + 3]
            is_bye = points and not opponent.strip("-0")
            row[place] = points if is_bye else opponent + (colour or "-" * bool(points)) + points
    return row


def _is_player(row: Row, places: list[int]) -> bool:
    """One who never came has a number, and perhaps nothing in any round."""
    return any(re.search(r"\d", row[place]) for place in places)


def _entry(cell: str, colours: str, name: str, round_: int) -> Entry | None:
    code = code_of(cell)
    if code in ("", "-", "*"):
        return None
    if (points := points_in(code.removeprefix("-"))) is not None:
        return Entry(None, None, points, is_played=False)
    if game := _WITHOUT_COLOUR.fullmatch(code):
        return Entry(int(game[2]), None, _LETTERS[game[1]])
    if (game := _GAME.fullmatch(code)) and game["colour"] in colours + "-":
        is_white = None if game["colour"] == "-" else game["colour"] == colours[0]
        opponent, points = int(game["opponent"]) or None, points_in(game["points"])
        if game["points"] in _FORFEITS:
            return Entry(opponent, is_white, _FORFEITS[game["points"]], is_played=False)
        if points is not None or not game["points"]:
            return Entry(opponent, is_white, points)
    raise FileError(
        f'is a crosstable with "{printable(cell)}" for {printable(name)} in round {round_}. A cell must give '
        "the opponent's number, the colour and the points, as in 12w1, 7b½ or 3b+; or a bye, as in -1"
    )


def _numbered(players: list[Player], columns: list[list[str]]) -> dict[int, Player]:
    """By their place in the table, or by a column of ranks or numbers: whichever the most pairings fit.

    A rank that is shared is left blank, and is then one more than the rank above it.
    """
    choices = [dict(enumerate(players, 1))]
    for column in columns:
        numbers = [0]
        for cell in column:
            number = whole_number(cell.rstrip("."))
            numbers.append(number if number and number != numbers[-1] else numbers[-1] + 1)
        if len(set(numbers[1:])) == len(players):
            choices.insert(-1, dict(zip(numbers[1:], players, strict=True)))
    return max(
        choices,
        key=lambda choice: sum(
            is_returned(choice, n, round_) for n in choice for round_ in choice[n].entries
        ),
    )
