"""The views `events` and `standings`."""

import random
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chessq.warehouse.odds.progress import Rules
from chessq.warehouse.odds.tally import Tally
from tests.support.events import all_play_all, as_trf, bracket, by_score, chances, frame, progress_of


def without(games, is_missing):
    return [game for game in games if not is_missing(*game[:3])]


# An event's games, and its system, missing games and whether it is partial.
EVENTS = {
    "Closed": (all_play_all(8), "round-robin", 0, False),
    "Odd": (all_play_all(7), "round-robin", 0, False),
    "Double": (all_play_all(4, cycles=2), "round-robin", 0, False),
    "Under way": (all_play_all(14)[:49], "round-robin", 0, False),
    "Postponed": (all_play_all(8)[1:], "round-robin", 1, False),
    "Withdrawal": (
        without(all_play_all(6), lambda number, *pair: number > 2 and 5 in pair),
        "round-robin",
        0,
        False,
    ),
    "One career": (without(all_play_all(10), lambda _, *pair: 0 not in pair), "unknown", None, True),
    "Big open": (by_score(41, 6), "swiss", 0, False),
    "Small open": (by_score(12, 4), "swiss", 0, False),
    "Top boards": (
        [game for place, game in enumerate(by_score(40, 6)) if place % 20 < 8],
        "unknown",
        None,
        True,
    ),
    "Cup": (bracket(16, upsets=[12]), "knockout", 0, False),
    "Cup begun": (bracket(16)[:24], "knockout", 0, False),
    "Running numbers": (
        [
            (f"{2 * int(at[0]) - 2 + int(at[2])}.{min(pair) + 1}", *pair, score)
            for at, *pair, score in bracket(16)
        ],
        "knockout",
        0,
        False,
    ),
    "Open begun": (by_score(64, 2), "swiss", 0, False),
    "First day": (bracket(16)[:16:2], "unknown", 0, False),
    "Duel": ([(1, 0, 1, 1), (1, 1, 0, 0.5), (1, 0, 1, 0)], "match", 0, False),
    "City Teams": (by_score(40, 3), "team", 0, False),
    "Paired by others": (all_play_all(40)[:100], "unknown", 0, False),
}


def test_systems_and_gaps_are_told_from_the_pairings(ask):
    games = pd.concat(frame(games, event) for event, (games, *_) in EVENTS.items())
    found = {row["event"]: row for row in ask(games.assign(game_key=range(-len(games), 0)), "from events")}
    for event, (games, system, missing, is_partial) in EVENTS.items():
        row = found[event]
        assert (row["games"], row["system"], row["is_partial"]) == (len(games), system, is_partial), event
        assert missing in (None, row["missing_games"]), event
    assert [found["Duel"][name] for name in ("players", "rounds")] == [2, 3]


def test_editions_of_one_name_are_apart_but_new_year_parts_nothing(ask):
    starts = {"Yearly": ["2018-12-30", "2019-12-30"], "Monthly": ["2021-01-04", "2021-02-01"]}
    games = pd.concat(
        frame(all_play_all(6), event, date.fromisoformat(day))
        for event, days in starts.items()
        for day in days
    )
    assert [tuple(row.values()) for row in ask(games, "select event, games, rounds from events")] == [
        (event, 15, 5)
        for event in ["Monthly (2021-02-01)", "Monthly (2021-01-04)", "Yearly (2019)", "Yearly (2018)"]
    ]


def test_games_without_rounds_or_an_event_are_still_an_event(ask):
    games = frame(all_play_all(6), source="/sheets/club.csv").drop(
        columns=["round", "event", "played_on", "year"]
    )
    (row,) = ask(games, "from events")
    assert [row[name] for name in ("event", "rounds", "system", "missing_games")] == [
        "club.csv",
        5,
        "round-robin",
        0,
    ]


def test_a_servers_everyday_games_are_no_event(ask):
    names = ["Rated Blitz game", "Live Chess", "Hourly Arena"]
    games = pd.concat(frame([(1, 0, 1, 1)], name, is_playing_site=True) for name in names)
    assert ask(games.assign(game_key=[-1, -2, -3]), "select event from events") == [{"event": "Hourly Arena"}]


def test_a_board_held_twice_counts_once_and_the_unrated_are_listed(ask):
    games = frame(
        [(1, 0, 1, None), (1, 0, 1, 1), (1, 2, 3, 0.5)], black_elo=pd.array([2480, 2480, None], "Int32")
    )
    table = ask(games, "select name, rank, rating, games, points, performance, rating_change from standings")
    assert [tuple(row.values()) for row in table] == [
        ("P0, X", 1, 2500, 1, 1, 3280, 4.7),
        ("P2, X", 2, 2460, 1, 0.5, None, None),
        ("P3, X", 2, None, 1, 0.5, 2460, None),
        ("P1, X", 4, 2480, 1, 0, 1700, -4.7),
    ]


def test_a_knockout_ranks_by_the_round_reached(ask):
    """In round 1, P6 goes through by a draw with Black in Armageddon. P3 wins the match for third place."""
    games = without(bracket(8, upsets=[6]), lambda number, *pair: {*pair} == {1, 6})
    games += [
        ("1.1", 1, 6, 0.5),
        ("1.2", 6, 1, 0.5),
        ("1.3", 1, 6, 0.5),
        ("3.1", 3, 2, 1),
        ("3.2", 2, 3, 0.5),
    ]
    table = ask(frame(games), "select name, rank, reached from standings")
    assert [tuple(row.values()) for row in table[:4]] == [
        ("P6, X", 1, 4),
        ("P0, X", 2, 3),
        ("P3, X", 3, 2),
        ("P2, X", 4, 2),
    ]
    assert {(row["rank"], row["reached"]) for row in table[4:]} == {(5, 1)}


def test_a_lead_after_one_game_of_two_has_won_no_round(ask):
    table = ask(frame(bracket(8)[:8] + bracket(8)[8:12:2]), "select rank, reached from standings")
    assert [tuple(row.values()) for row in table] == [(1, 2)] * 4 + [(5, 1)] * 4


def is_absent(number, player):
    return (
        (player == 3 and number > 3) or (player == 7 and number == 1) or (number, player) in [(2, 9), (6, 11)]
    )


def swiss_with_every_kind_of_unplayed_round(seed):
    games = by_score(31, 6, seed, is_absent)
    playing = {(number, player) for number, *pair, _ in games for player in pair}
    idle = {(number, player) for number in range(1, 7) for player in range(31)} - playing
    byes = {key: "U" for key in idle if not is_absent(*key)} | {(2, 9): "H", (6, 11): "H"}
    return as_trf(games, 31, forfeits=range(seed, len(games), 13), byes=byes)


CODES = ["WIN", "WON", "BPG", "BWG", "SB", "BH", "BH/C1", "ARO", "PS", "KS"]


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 9))])
def test_the_table_is_that_of_fides_tiebreak_checker(chessq, seed):
    codes = random.Random(seed).sample(CODES, len(CODES))
    if seed % 2:
        trf, system, codes = (
            swiss_with_every_kind_of_unplayed_round(seed),
            "-s",
            [it for it in codes if it != "KS"],
        )
    else:
        trf, system = as_trf(all_play_all(8 + seed // 4, seed=seed), 8 + seed // 4), "-p"
        codes = [code for code in codes if "BH" not in code]
    chessq.load(trf, name="open.trf")
    checker = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", Path("open.trf"), "-f", "TRF", "-d", "T"]

    def both(codes):
        said = subprocess.run(
            [*checker, system, "-t", "PTS", *codes], capture_output=True, text=True, check=True
        )
        theirs = {
            f"P{int(line.split()[0]) - 1}, X": [*map(float, line.split()[1:])]
            for line in said.stdout.splitlines()[1:]
        }
        ours = chessq.json("event", "Open", "--tiebreaks", ",".join(code for code in codes if code != "TPR"))
        assert len(ours["pools"][0]["standings"]) == len(theirs)
        return [(row, theirs[row["name"]]) for row in ours["pools"][0]["standings"]]

    for row, (_, *values) in both([*codes, "TPR"]):
        assert [row["points"], *row["tiebreak_values"], row["performance"]] == values, row["name"]
    for row, (rank, *_) in both(["DE", *codes]):
        assert row["rank"] == rank, row["name"]


@pytest.mark.slow
@pytest.mark.parametrize("code", ["DE", "WIN", "BPG", "BWG", "SB", "BH", "BH-C1"])
def test_a_simulation_parts_ties_as_the_table_does(ask, code):
    games = {f"Seed {seed}": all_play_all(8, seed=seed) for seed in range(6)}
    stored = pd.concat(frame(theirs, name) for name, theirs in games.items())
    table = ask(
        stored.assign(game_key=range(-len(stored), 0)),
        f"set variable event_options = {{'tiebreaks': ['{code}', 'WIN']}}; "
        "select event, name, rank from standings",
    )
    for name, theirs in games.items():
        rules = Rules("round-robin", 7, tiebreaks=(code, "WIN"))
        ahead, _ = Tally(
            rules, progress_of(8, theirs), chances(np.zeros(8)), np.random.default_rng(1), 1
        ).ranks()
        ranks = {row["name"]: row["rank"] for row in table if row["event"] == name}
        assert (1 + ahead[0]).tolist() == [ranks[f"P{player}, X"] for player in range(8)]


def test_an_event_that_ended_in_the_middle_of_a_cycle_is_no_round_robin(ask):
    games = pd.concat(
        [frame(all_play_all(12)[:54], "Schiller"), frame(all_play_all(4), "Later", date(2021, 1, 1))]
    )
    assert ask(games, "select system from events where event = 'Schiller'") == [{"system": "unknown"}]


def test_games_that_a_user_inserted_need_no_key_or_round(ask):
    games = frame(all_play_all(4)).drop(columns=["game_key", "round"])
    assert [(row["system"], row["games"]) for row in ask(games, "from events")] == [("round-robin", 6)]
