"""What a player's report opens with: how they scored at each speed, and what stands out."""

from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.query.people import Person
from ...text import counted, interval, show
from ..model import Section, Table
from ..words import listed, speed_word
from .scores import marked, phrase

Pools = dict[str, dict[str, list[Row]]]

_MAX_FINDINGS = 5
_MAX_NAMESAKES = 3


def summary(typed: str, person: Person, pools: Pools, titles: dict[str, str]) -> Section:
    section = Section(f"Player: {person.name}")
    if not pools:
        section.sentence = f"None of their rated games pass these filters. {_who(typed, person)}".strip()
        return section
    speeds = [
        (_label(pool, row["speed"], pools, titles), row)
        for pool, rows in pools.items()
        for row in (
            {**part, "speed": part["part"]} for part in rows["player_record"] if part["breakdown"] == "speed"
        )
    ]
    paragraphs = [_answer(person.name, speeds), _findings(pools, titles), _who(typed, person)]
    section.sentence = "\n\n".join(filter(None, paragraphs))
    if len(pools) == 1 and len(speeds) > 1:
        speeds.append(("all speeds", next(iter(pools.values()))["player_record"][0]))
    section.table = Table(
        ["", "Games", "Score", "95% interval", "Expected", "Diff.", "Rating", "Perf."],
        [
            [
                label[0].upper() + label[1:],
                f"{row['games']:,}",
                f"{row['score']:.3f}",
                interval(row["low"], row["high"], ".3f"),
                f"{row['expected_with_colour']:.3f}",
                marked(row),
                f"{row['mean_rating']:.0f}",
                show(row["performance"], ".0f"),
            ]
            for label, row in speeds
        ],
        footnote="A score is per game: 1 for a win and 0.5 for a draw. The expected score follows from "
        "the two ratings, and allows for White's first move. A * marks a difference too large to be chance. "
        "Rating is their mean rating, and Perf. their performance: the rating that would have predicted "
        "the score.",
    )
    return section


def _system(pool: str, titles: dict[str, str]) -> str:
    return titles[pool].removesuffix(" ratings") if titles[pool].endswith(" ratings") else pool


def _label(pool: str, speed: str, pools: Pools, titles: dict[str, str]) -> str:
    """Such as "Lichess blitz", or "classical" if there is one pool, and "FIDE classical" among several."""
    system = _system(pool, titles)
    speeds = [row["part"] for row in pools[pool]["player_record"] if row["breakdown"] == "speed"]
    if speed in system.split() or speeds == ["unknown"]:
        return "rated" if system == "other" else system
    return f"{system} {speed_word(speed)}" if len(pools) > 1 else speed_word(speed)


def _answer(name: str, speeds: Sequence[tuple[str, Row]]) -> str:
    found: dict[str, list[str]] = {}
    for label, row in speeds:
        if row["p_value"] is not None:
            found.setdefault(row["standing"], []).append(f"{label} games ({row['surplus']:+.3f} a game)")
    if not found:
        games = counted(sum(row["games"] for _, row in speeds), "game")
        return f"With {games}, it is too early to say whether {name} scores above or below their rating."
    level = found.pop("level", [])
    if not found:
        return f"{name} scored about what their rating predicted in {listed(level)}."
    clauses = [f"{side} their rating in {listed(games)}" for side, games in found.items()]
    chance = f" In {listed(level)} the difference could be chance." if level else ""
    return f"{name} scored {', and '.join(clauses)}.{chance}"


def _findings(pools: Pools, titles: dict[str, str]) -> str:
    tested = [
        (pool, row)
        for pool, rows in pools.items()
        for row in rows["player_record"]
        if row["breakdown"] not in ("all", "speed") and row["p_value"] is not None
    ]
    if not tested:
        return ""
    kinds = listed(sorted({row["breakdown"] for _, row in tested}))
    compared = f"{counted(len(tested), 'comparison')} by {kinds}"
    found = sorted(
        (each for each in tested if each[1]["standing"] != "level"), key=lambda each: each[1]["p_value"]
    )
    if not found:
        return f"Of {compared}, none shows a difference too large to be chance."
    phrases = [
        f"{'better' if row['standing'] == 'above' else 'worse'} than expected {phrase(row)} "
        f"({row['surplus']:+.3f} a game{f' in {_system(pool, titles)}' if len(pools) > 1 else ''})"
        for pool, row in found[:_MAX_FINDINGS]
    ]
    rest = f" The tables mark {len(found) - _MAX_FINDINGS} more." if len(found) > _MAX_FINDINGS else ""
    stand = "stands" if len(found) == 1 else "stand"
    return f"Of {compared}, {len(found)} {stand} out. They did {listed(phrases)}.{rest}"


def _who(typed: str, person: Person) -> str:
    """A namesake may have been joined or passed over, and only the reader can tell."""
    sentences = [f"Stored as: {'; '.join(person.spellings)}."] if len(person.spellings) > 1 else []
    if others := person.passed_over:
        names = [f"{other.name} ({counted(other.games, 'game')})" for other in others[:_MAX_NAMESAKES]]
        names += [counted(len(others) - _MAX_NAMESAKES, "other")] if len(others) > _MAX_NAMESAKES else []
        sentences.append(
            f"“{typed}” was taken to mean {person.name}, who has by far the most games. "
            f"It also matches {'; '.join(names)}. A fuller name or a FIDE id picks another."
        )
    return " ".join(sentences)
