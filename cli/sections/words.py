"""Phrases that several sections use."""

from collections.abc import Sequence

GAP_LABEL = "Rating gap"
SCORE_LABEL = "Higher-rated player's score"
RATE = "`chessq rate` works out ratings from names and results alone."
REBUILT = "Where a game listed the ratings from after it, the ratings before it were rebuilt."


def listed(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def speed_word(speed: str) -> str:
    """As it reads before "games"."""
    return "unknown-speed" if speed == "unknown" else speed


def other_pools(pools: Sequence[str]) -> str:
    return f"`--pool` picks another pool: {', '.join(pools)}." if pools else ""


def p_value(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"
