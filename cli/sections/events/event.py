"""One event: where it stands, its odds, and its tables."""

from dataclasses import dataclass

from ....warehouse import Row
from ....warehouse.events.following import Outlook
from ....warehouse.events.stored import Event
from ....warehouse.odds.systems import usual_rounds
from ...text import counted
from ..model import Section
from . import next_round, state, tables, teams
from .odds import chances_of, odds_table, places_plot, race_plot

_RELOAD_SECONDS = 10


@dataclass(frozen=True)
class Layout:
    top: int | None = None  # the rows of each table, or None for all
    is_screen: bool = False  # whether all must fit one
    places: int = 3  # the top places whose chance is given
    is_watched: bool = False


def sections(event: Event, outlook: Outlook, layout: Layout) -> list[Section]:
    facts, odds = event.so_far, outlook.odds
    nothing = dict.fromkeys(["first", "top_three", "expected_points"])
    chances = {
        row["player"]: chances_of(odds, number, layout.places) if odds else nothing
        for number, row in enumerate(outlook.players)
    }
    top = tables.SCREENFUL if layout.is_screen else layout.top
    found: list[Section | None] = [_headline(event, outlook, layout, chances)]
    if odds:
        rows = [{**row, **chances[row["player"]]} for row in outlook.players]
        found += [_odds(event, outlook, rows, layout), next_round.section(event.span, outlook, top)]
    if event.teams:
        found += teams.sections(event, top)
    if not (event.teams and layout.is_screen):
        is_knockout = facts["system"] == "knockout"
        rounds = max(facts["rounds"], usual_rounds("knockout", outlook.progress)) if is_knockout else None
        found += [tables.standings(event, rounds, top), tables.playoffs(event, top)]
    has_room = len(event.standings) <= 14 and not event.playoffs and (not odds or facts["is_over"])
    if has_room or not layout.is_screen:
        found.append(tables.results(event, top))
    return [section for section in found if section and (section.sentence or section.table or section.plots)]


def _headline(event: Event, outlook: Outlook, layout: Layout, chances: dict[int, Row]) -> Section:
    facts = event.so_far
    standings = [{**row, **chances[row["player"]]} for row in event.standings]
    for row in standings:
        del row["player"]
    data = {
        "event": event.span["event"],
        "first_day": event.span["first_day"],
        "rounds": outlook.rules.rounds if outlook.rules else None,
        "rounds_played": facts["rounds"],
        **{name: facts[name] for name in ("system", "speed", "players", "games", "missing_games")},
        **{name: facts[name] for name in ("is_over", "scoring", "tiebreaks")},
        "winners": [row["team"] if event.teams else row["name"] for row in event.winners],
        "problem": outlook.problem,
        "trials": outlook.odds.trials if outlook.odds else None,
        "assumed": _assumed(outlook),
        "playoff": tables.playoff_games(event),
        **teams.data(event),
        "next_round": next_round.data(outlook),
        "standings": standings,
    }
    notes = state.gaps(event, outlook)
    if outlook.problem and not facts["is_over"] and facts["system"] not in ("team", "unknown"):
        notes.append(f"There are no odds, because {outlook.problem}.")
    paragraphs = [
        f"{state.answer(event, outlook)} {state.description(event, outlook)}".strip(),
        " ".join(notes),
    ]
    return Section(
        data["event"],
        "\n\n".join(filter(None, paragraphs)),
        pool=event.span["pool"],
        data=data,
        records=[
            {name: value for name, value in row.items() if not isinstance(value, list)} for row in standings
        ],
        advice=state.advice(event, outlook),
        reloads=_RELOAD_SECONDS if layout.is_watched and not facts["is_over"] else None,
    )


def _assumed(outlook: Outlook) -> list[str]:
    sentences = []
    for game in outlook.progress.games:
        if game.is_assumed:
            white, black = (outlook.players[number or 0]["name"] for number in game[1:3])
            ways = [f"{black} beats {white}", f"{white} draws with {black}", f"{white} beats {black}"]
            sentences.append(ways[game.halves or 0])
    return sentences


def _odds(event: Event, outlook: Outlook, rows: list[Row], layout: Layout) -> Section:
    odds, rules, name = outlook.odds, outlook.rules, event.span["event"]
    assert odds and rules
    plots, data, played = [], {}, outlook.progress.rounds_played
    if by_round := outlook.by_round:
        plots.append(race_plot(name, rows, by_round))
        data["by_round"] = [
            {"name": row["name"], "first": [round(then.first[number].item(), 9) for then in by_round]}
            for number, row in enumerate(rows)
        ]
    is_over = bool(event.winners) and odds.level is None
    if rules.system != "match" and (by_round or not is_over):
        when = "in" if event.so_far["games_in_play"] else "after"
        when = f"{when} round {played}" if played and not is_over else "before round 1"
        when = when if outlook.progress.has_rounds else "as it stands"
        plots.append(places_plot(f"{name}, {when}", rows, rules, by_round[0] if is_over else odds))
    if is_over:
        return Section("", plots=plots, pool=event.span["pool"], data=data)
    basis = (
        f"the forecast from {outlook.earlier_games:,} games of earlier days"
        if outlook.earlier_games
        else "what is usual at these ratings, as too few earlier games are stored for a forecast"
    )
    sentence = f"The chances in each game are {basis}."
    if played:
        sentence += " The results so far adjust each player's strength."
    if unrated := sum(row["rating"] is None for row in rows):
        sentence += f" The strength of {counted(unrated, 'unrated player')} is estimated."
    if assumed := _assumed(outlook):
        sentence = f"It is assumed that {', and that '.join(assumed)}. {sentence}"
    most = max(6, layout.places + 2) if layout.is_screen else layout.top or max(20, 2 * layout.places)
    table = odds_table(rows, rules, odds, most, layout.places)
    return Section("Odds", sentence, table, plots, event.span["pool"], data)
