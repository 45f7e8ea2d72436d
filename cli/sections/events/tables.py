"""The list of events, and an event's standings and results."""

from collections import defaultdict
from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.events.stored import Event
from ...text import MISSING, counted, show
from ..model import Section, Table
from .odds import SYSTEMS, stage

SCREENFUL = 10  # rows of a long table
_MOST_TIEBREAKS = 3
_RESULTS = {1: "1", 0.5: "½", 0: "0", None: "*"}
_SCORES = {1: "1-0", 0.5: "½-½", 0: "0-1"}
_FORFEITS = {1: "+", 0: "-"}


def listing(events: Sequence[Row], sentence: str) -> list[Section]:
    """One table for all pools. JSON and CSV give each pool's events under it."""
    pools = list(dict.fromkeys(row["pool"] for row in events))
    rows = [
        [
            row["event"] if len(pools) == 1 else f"{row['event']} [{row['pool']}]",
            show(row["last_day"]),
            SYSTEMS[row["system"]].removesuffix(" event"),
            *(f"{row[name]:,}" for name in ("players", "rounds")),
            f"{row['games']:,}{'*' if row['is_partial'] else ' '}",
        ]
        for row in events
    ]
    footnote = "* Many games seem to be missing." if any(row["is_partial"] for row in events) else ""
    table = Table(["Event", "Last game", "System", "Players", "Rounds", "Games "], rows, (0, 1, 2), footnote)
    by_pool = {pool: [row for row in events if row["pool"] == pool] for pool in pools}
    return [
        Section("Events", sentence, table, records=events),
        *(Section("", pool=pool, data={"events": rows}, shown=False) for pool, rows in by_pool.items()),
    ]


def leading(rows: Sequence[Row], top: int | None) -> Sequence[Row]:
    """A table that is hardly longer than a screenful is shown whole."""
    return rows if top == SCREENFUL and len(rows) <= 1.4 * top else rows[:top]


def more(shown: Sequence[Row], rows: Sequence[Row], what: str) -> str:
    if len(shown) == len(rows):
        return ""
    return f"These are {len(shown):,} of {len(rows):,} {what}. `--top N` shows more, and `-o FILE.html` all."


def standings(event: Event, knockout_rounds: int | None, top: int | None) -> Section:
    facts, rows = event.so_far, leading(event.standings, top)
    has_places = facts["system"] not in ("team", "unknown") and not facts["is_split"]
    columns = {"#": [f"{row['rank']}{'' if row['is_sure'] else '?'}" for row in rows]} if has_places else {}
    columns |= {
        "Player": [row["name"] for row in rows],
        "Team": [show(row["team"]) for row in rows],
        "Rating": [show(row["rating"]) for row in rows],
        "Games ": [f"{row['games']}{'*' if row['missing_games'] and has_places else ' '}" for row in rows],
        "Points": [f"{row['points']:.{1 if 2 * row['points'] % 1 == 0 else 2}f}" for row in rows],
        "Perf.": [show(row["performance"]) for row in rows],
        "+/-": [show(row["rating_change"], "+z.1f") for row in rows],
    }
    notes = []
    if knockout_rounds:
        columns["Reached"] = [stage(row["reached"], knockout_rounds) for row in rows]
    elif has_places:
        for number, code in enumerate(facts["known_tiebreaks"][:_MOST_TIEBREAKS]):
            columns[code] = [show(row["tiebreak_values"][number], "g") for row in rows]
        notes.append(_tie_rule(event))
    columns = {name: cells for name, cells in columns.items() if set(cells) != {MISSING}}
    meanings = {"Perf.": "the performance rating", "+/-": "the rating change by FIDE's rules"}
    if explained := [f"{name} is {meaning}" for name, meaning in meanings.items() if name in columns]:
        notes.append(f"{', and '.join(explained)}{', without the tiebreaks' if knockout_rounds else ''}.")
    if has_places and any(row["missing_games"] for row in rows):
        notes.append("* marks a player who lacks a result.")
    if has_places and not all(row["is_sure"] for row in rows):
        notes.append("? marks a place that missing results could change.")
    text_columns = [place for place, name in enumerate(columns) if name in ("Player", "Team", "Reached")]
    table = Table(
        list(columns), list(zip(*columns.values(), strict=True)), text_columns, " ".join(notes).strip()
    )
    title = "Standings" if has_places else "Results by player"
    return Section(title, table=table, pool=event.span["pool"], advice=more(rows, event.standings, "players"))


def _tie_rule(event: Event) -> str:
    if event.so_far["system"] == "match":
        return ""
    deciders = [
        "the play-off" if side["playoff"] == "play-off" else "Armageddon wins" for side in event.playoffs
    ]
    rules = [*sorted(set(deciders), reverse=True), *event.so_far["known_tiebreaks"]]
    if any(row["is_organisers_rank"] for row in event.standings):
        return "The ranks are the organiser's."
    return (
        f"Ties go by {', '.join(rules)}."
        if rules
        else "Equal points share a rank, as the tie-breaks are not known."
    )


def playoff_games(event: Event) -> list[Row]:
    names = {row["player"]: row["name"] for row in event.standings}
    return [
        {
            "kind": side["playoff"],
            "round": side["round"],
            "white": names.get(side["player"]),
            "black": names.get(side["opponent"]),
            "white_score": side["points"],
        }
        for side in event.playoffs
    ]


def playoffs(event: Event, top: int | None) -> Section | None:
    if not (games := playoff_games(event)):
        return None
    title = "Play-off" if any(game["kind"] == "play-off" for game in games) else "Armageddon"
    sentence = f"{counted(len(games), 'game')} decided places, and added no points."
    rows = [
        [str(game["round"]), game["white"], game["black"], _SCORES.get(game["white_score"], "*")]
        for game in games
    ]
    table = (
        Table(["Round", "White", "Black", "Result"], rows, (1, 2))
        if len(games) <= (top or len(games))
        else None
    )
    return Section(title, sentence, table, pool=event.span["pool"])


def results(event: Event, top: int | None) -> Section | None:
    """A round robin's crosstable, or each player's games by round."""
    system, rows = event.so_far["system"], event.standings
    if (
        system in ("knockout", "team")
        or not event.sides
        or not (event.so_far["has_rounds"] or system == "round-robin")
    ):
        return None
    lines = {row["player"]: line for line, row in enumerate(rows, 1)}
    cells: dict[tuple[int, int | None], str] = defaultdict(str)
    if system == "round-robin":
        title, columns = "Crosstable", range(1, len(rows) + 1)
        footnote = "Each row has the player's results against the others, by their numbers."
        for side in event.sides:
            cells[lines[side["player"]], lines.get(side["opponent"])] += _result(side)
        cells |= {(line, line): "×" for line in columns}
    else:
        title, columns = "Results by round", range(1, event.sides[-1]["round"] + 1)
        footnote = (
            ""
            if system == "match"
            else "12w½ is a draw with White against number 12. A result alone is a bye."
        )
        for side in event.sides:
            key = lines[side["player"]], side["round"]
            if side["opponent"] and system != "match" and not cells[key]:
                colour = ":" if side["lacks_colours"] else "w" if side["is_white"] else "b"
                cells[key] = f"{lines[side['opponent']]}{colour}"
            cells[key] += _result(side)
    if any(not side["is_played"] and side["opponent"] for side in event.sides):
        footnote += " + and - are forfeits, and * awaits its result."
    table = Table(
        ["No.", "Player", *map(str, columns)],
        [
            [str(line), row["name"], *(cells[line, column] or MISSING for column in columns)]
            for line, row in enumerate(leading(rows, top), 1)
        ],
        (1,),
        footnote.strip(),
        key_columns=2,
    )
    return Section(title, table=table, pool=event.span["pool"])


def _result(side: Row) -> str:
    marks = _RESULTS | _FORFEITS if side["opponent"] and not side["is_played"] else _RESULTS
    return marks.get(side["points"], f"{side['points']}")
