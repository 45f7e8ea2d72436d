"""The sentences that say where an event stands."""

from ....warehouse.events.following import Outlook
from ....warehouse.events.stored import Event
from ...text import counted
from .odds import SYSTEMS, some_of


def answer(event: Event, outlook: Outlook) -> str:
    """Who has won or leads, as far as that is known."""
    facts, leaders = event.so_far, event.leaders
    if not facts["games"]:
        return ""
    if not leaders:
        return _why_no_leader(event)
    names = some_of([row["team"] if event.teams else row["name"] for row in leaders])
    is_shared = len(leaders) > 1
    if facts["system"] == "knockout":
        if facts["is_over"]:
            return "" if is_shared else f"{names} won."
        is_final = outlook.rules and facts["rounds"] == outlook.rules.rounds and not is_shared
        return f"{names} is ahead in the final, and has won if it is over." if is_final else ""
    table, unit = (event.teams, "match_points") if event.teams else (event.standings, "points")
    best = leaders[0][unit]
    points = f"{best:g} {unit.replace('_', ' ')}".removesuffix("s" if best == 1 else "")
    if len(leaders) < sum(row[unit] == best for row in table):
        has_played_off = any(side["playoff"] == "play-off" for side in event.playoffs)
        points += ", after a play-off" if has_played_off else ", on tie-breaks"
    if facts["is_over"]:
        return f"{names} {'tied for first' if is_shared else 'won'} with {points}."
    sentence = f"{names} {'share the lead' if is_shared else 'leads'} with {points}"
    if facts["is_over"] is None and not (outlook.odds or facts["games_in_play"]):
        return f"{sentence}, and {'tied for first' if is_shared else 'has won'} if the event is over."
    return f"{sentence}."


def _why_no_leader(event: Event) -> str:
    facts = event.so_far
    if facts["is_split"] and facts["system"] != "team":
        return "The stored games fall into groups of players who never meet, so no winner is named."
    if facts["system"] == "unknown":
        return "The games do not show how it was played, so no winner is named."
    if facts["system"] == "team" and not event.teams:
        return "The games do not name the teams, so no winner is named."
    best = [
        row["team"] if event.teams else row["name"]
        for row in event.teams or event.standings
        if row["rank"] == 1
    ]
    sentence = (
        f"Who {'won' if facts['is_over'] else 'leads'} is not known, since missing results could change it."
    )
    return (
        sentence
        if facts["is_partial"] and not event.teams
        else f"{sentence} The stored games put {some_of(best)} first."
    )


def description(event: Event, outlook: Outlook) -> str:
    facts, played = event.so_far, event.so_far["rounds"]
    kind = "An event" if facts["system"] == "unknown" else f"A {SYSTEMS[facts['system']]}"
    field = counted(len(event.teams), "team") if event.teams else counted(len(event.standings), "player")
    unit = "game" if facts["system"] == "match" else "round"
    when = f"{'in' if facts['games_in_play'] else 'after'} {unit} {played}" if played else f"before {unit} 1"
    rounds = outlook.rules.rounds if outlook.rules and not outlook.problem else facts["planned_rounds"]
    when += f" of {rounds}" if rounds and rounds >= played else ""
    if not facts["has_rounds"]:
        when = f"after {counted(facts['games'], 'game')}"
    is_dated = event.span["is_first_day_sure"] and not facts["is_partial"]
    began = f", begun on {event.span['first_day']}" if is_dated else ""
    sentence = f"{kind} of {field}{began}, {when}."
    is_partial = facts["is_partial"] and (not event.teams or not event.leaders)
    if is_partial and not any(row["is_organisers"] for row in event.standings):
        sentence = sentence.replace(" of ", " of at least ", facts["system"] != "match")
    if facts["scoring"] != [1, 0.5, 0]:
        sentence += " A win scores {:g}, a draw {:g} and a loss {:g}.".format(*facts["scoring"])
    return sentence


def gaps(event: Event, outlook: Outlook) -> list[str]:
    facts, system, progress = event.so_far, event.so_far["system"], outlook.progress
    if system in ("team", "unknown"):
        return []
    if all(row["is_organisers"] for row in event.standings):
        return ["The points are the organiser's."]
    sentences = []
    if (missing := facts["missing_games"] - facts["games_in_play"]) > 0:
        one, many = ("match", "matches") if system == "knockout" else ("game", "games")
        lack = f"1 {one} seems" if missing == 1 else f"About {missing:,} {many} seem"
        sentences.append(f"{lack} to be missing, or to have no result; {facts['games']:,} games are stored.")
    turnout = {(side.player, side.round) for side in progress.sides if side.round <= facts["rounds"]}
    has_absences = len(turnout) < facts["players"] * facts["rounds"]
    if system == "swiss" and has_absences and not (facts["lists_byes"] or facts["is_partial"]):
        sentences.append("These games list no byes, so a round that a player sat out scores nothing here.")
    if outlook.odds and system in ("swiss", "round-robin") and not facts["is_over"]:
        has_left = progress.has_withdrawn(system)
        if names := [row["name"] for row, left in zip(outlook.players, has_left, strict=True) if left]:
            fate = "play no more" if system == "swiss" else "forfeit the games they have not played"
            sentences.append(f"Taken to have withdrawn, and to {fate}: {some_of(names)}.")
    return sentences


def advice(event: Event, outlook: Outlook) -> str:
    facts = event.so_far
    if facts["is_partial"] or facts["is_split"] or facts["system"] == "team":
        return ""
    if facts["system"] == "unknown":
        return "If you know the system, name it with `--system`."
    if not outlook.rules:
        return "If you know how many rounds it has, say so with `--rounds N`. `--remember` keeps that."
    if len(event.winners) > 1:
        return "`--tiebreak` plays it off." if facts["system"] == "match" else "`--tiebreaks` can part them."
    return ""
