"""What only several games together can show. The games here are simulated."""

import random
from datetime import date, datetime, timedelta
from itertools import chain, count

import pytest

from tests.support.games import moves, pgn

START = datetime(2024, 3, 1, 9)
CHESSCOM = {"pool": "chesscom blitz", "stated_after": True, "stated_speed": "blitz", "speed": "blitz"}
CHANGE = "coalesce(white_change, 0)"
BEFORE = f"coalesce(break_in_history, concat_ws(' ', white_elo - {CHANGE}, black_elo + {CHANGE}))"
FIRST = "no earlier rating"
keys = count(-1, -1)


def event(name, games_a_day, days=2, opponents=1, **columns):
    return [
        {"game_key": next(keys), "event": name, "white": "Alpha, A", "black": f"Rival, {game % opponents}"}
        | {"played_on": date(2021, 5, 1 + day), **columns}
        for day in range(days)
        for game in range(games_a_day)
    ]


def career(length, seed=0, owner="owner", is_after=True, **columns):
    """One player's games, oldest first, and for each the true ratings before it."""
    rng = random.Random(seed)
    games, truth, rating, moment = [], [], 1000, START
    for record in range(length):
        opponent, change = rating + rng.randrange(-50, 50), rng.choice([-9, -8, -7, 7, 8, 9])
        moment += timedelta(minutes=rng.choice([5, 9, 14, 40, 300, 900]))
        step = rng.choice([1, -1])
        white_elo, black_elo = (rating + change * is_after, opponent - change * is_after)[::step]
        white, black = (owner, f"guest{rng.randrange(30)}" if owner else None)[::step]
        games.append(
            {"game_key": next(keys), "record": record, "white": white, "black": black, "ended_at": moment}
            | {"white_elo": white_elo, "black_elo": black_elo, "white_score": float(change * step > 0)}
            | {"played_on": moment.date(), "owner": None if owner else ["white", "black"][step < 0]}
            | {"pool": "other", **columns}
        )
        truth.append("{} {}".format(*(rating, opponent)[::step]))
        rating += change
    return games, truth


def filed(games, **columns):
    return [game | {"record": record, **columns} for record, game in enumerate(games)]


def test_an_event_with_four_games_a_day_is_not_classical(games):
    events = {
        "classical": event("Three a day", 3)
        + event("Mostly slow", 1, days=9)
        + event("Mostly slow", 4, days=1),
        "rapid": event("Four a day", 4) + event("One career", 5, opponents=5),
        "blitz": event("Ten a day", 10),
        "online": event("Stated", 10, stated_speed="online", speed="online"),
    }
    events["classical"] += event("Undated", 9, played_on=None) + event("Four a day", 1, site="Elsewhere")
    games.add(chain(*events.values()))
    expected = {(game["game_key"], speed) for speed, some in events.items() for game in some}
    assert set(games.values("(game_key, speed)")) == expected
    games.remove(events["rapid"][:1] + events["rapid"][4:5])
    assert set(games.values("case when event = 'Four a day' then speed end")) == {"classical", None}


@pytest.mark.parametrize(
    ("history", "apart", "before"),
    [
        ([(1000, 1), (1090, 1), (1030, 0), (1028, 0.5)], 1, [FIRST, "1000 1090", "1090 940", "1030 998"]),
        # A loss cannot raise a rating, so games are missing, and K (S - E) is undone.
        ([(1000, 1), (1008, 1), (1001, 0), (1030, 0)], 1, ["992 1008", "1000 1008", "1008 993", "1039 991"]),
        # Two games far apart in a file are no history.
        ([(1000, 1), (1090, 1)], 500, ["992 1008", "1084 1006"]),
        ([(1000, 0)], 1, ["1008 992"]),
    ],
)
def test_ratings_come_from_the_owners_previous_game_or_else_from_k(games, history, apart, before):
    games.add(
        CHESSCOM
        | {"game_key": next(keys), "record": record * apart, "white": "Owner" if record else "owner"}
        | {"black": f"guest{record}", "white_elo": rating, "black_elo": 1000, "white_score": float(score)}
        for record, (rating, score) in enumerate(history)
    )
    assert games.values(BEFORE) == before


@pytest.mark.parametrize(
    ("options", "step"),
    [
        ({}, 1),
        ({"owner": None}, -1),
        ({"ended_at": None}, -1),
        ({"ended_at": None, "played_on": None}, -1),
        ({"pool": "otb", "ended_at": None, "played_on": None}, 1),
    ],
)
def test_a_history_shows_which_kind_its_ratings_are(games, options, step):
    after, truth = career(40, **options)
    before, as_given = career(40, 1, is_after=False, source="correct.csv", **options)
    games.add(filed(after[::step]) + filed(before[::step]))
    assert games.values(BEFORE) == [FIRST, *truth[1:], *as_given]


def test_a_rare_hole_costs_one_game_and_leaves_the_other_changes_exact(games):
    after, truth = career(300, **CHESSCOM)
    after[-1]["white_score"] = 1 - after[-1]["white_score"]
    games.add(after)
    assert games.values(BEFORE) == [FIRST, *truth[1:-1], "an earlier game is missing"]


def test_what_a_files_start_shows_holds_for_its_far_end(games):
    after, truth = career(60)
    first, last = filed(after)[:40], [game | {"record": 10**6 + game["record"]} for game in filed(after)[40:]]
    games.add(first)
    games.add(last)
    assert games.values(BEFORE) == [FIRST, *truth[1:]]
    games.remove(first)
    assert not any(games.values("rated_after"))


def test_ratings_that_were_rebuilt_are_not_rebuilt_again(games):
    exported, truth = career(40, is_after=False, **CHESSCOM)
    games.add(exported)
    assert games.values(BEFORE) == truth


def test_ratings_that_wander_by_chance_are_left_alone(games):
    rng = random.Random(0)
    games.add(
        game | {"white_elo": rng.randrange(2000, 2030), "black_elo": rng.randrange(2000, 2030)}
        for seed in range(100)
        for game in career(30, seed, source=f"{seed}.pgn", pool="otb")[0]
    )
    assert not any(games.values("rated_after"))


@pytest.mark.parametrize(("hours_ahead", "own_files"), [(2, False), (9, False), (13, True), (-2, False)])
def test_pages_of_a_download_may_be_joined_in_any_order(games, hours_ahead, own_files):
    played, truth = career(400, hours_ahead, end_date_is_local=True, **CHESSCOM)
    for game in played:
        game["played_on"] = (game["ended_at"] + timedelta(hours=hours_ahead)).date()
        game["ended_at"] = datetime.combine(game["played_on"], game["ended_at"].time()) + timedelta(hours=8)
    pages = [played[start : start + 50] for start in range(0, 400, 50)]
    random.Random(0).shuffle(pages)
    if own_files:
        pages = [filed(page, source=f"{number}.pgn") for number, page in enumerate(pages)]
    games.add(chain(*pages) if own_files else filed(chain(*pages)))
    assert games.values(BEFORE) == [FIRST, *truth[1:]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_result_depends_on_the_games_alone(games, seed):
    rng = random.Random(seed)
    stored = (
        event("Open", 4, opponents=4)
        + event("Match", 10, days=1)
        + career(30, seed, None, source="mine.csv")[0]
    )
    for number in range(4):  # they meet one another, so that a game's owner can change
        stored += career(
            rng.randrange(3, 25), seed + number, f"guest{number}", source=f"{number}.pgn", **CHESSCOM
        )[0]
    stored += [CHESSCOM | {"game_key": next(keys), "record": 0}]
    derived = "(speed, rated_after, white_change, break_in_history)"
    games.add(stored)
    at_once = games.values(derived)

    games.clear()
    extra = career(40, seed, "guest1", source="extra.pgn", **CHESSCOM)[0] + event("Open", 1, days=20)
    mixed = rng.sample(stored + extra, len(stored + extra))
    for part in range(3):
        games.add(mixed[part::3])
    games.add(rng.sample(stored, 5))
    games.remove(extra)
    assert games.values(derived) == at_once


@pytest.mark.slow
def test_the_report_has_the_rebuilt_ratings_and_filters_them_afterwards(chessq):
    tags = {
        "Site": "Chess.com",
        "Event": "Live Chess",
        "TimeControl": "3|0",
        "White": "owner",
        "BlackElo": 1000,
    }
    chessq.load(
        pgn(moves(1), **tags, WhiteElo=1000, Date="2018.12.31")
        + pgn(moves(2), **tags, WhiteElo=1008, Black="newt")
    )
    assert chessq.rows("set variable since = 2019; select white_elo, black_elo from rated_games") == [
        (1000, 1008)
    ]
    assert "rebuilt" in chessq("report").prose
