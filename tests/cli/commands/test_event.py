"""`chessq event`, and the tournaments of `chessq predict`."""

import re
from datetime import date
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from tests.support.events import all_play_all, as_trf, by_score, frame
from tests.support.forecast import league
from tests.support.games import collection
from tests.support.organisers import as_grid, as_page
from tests.support.product import spawn, until


def store(chessq, *frames):
    games = pd.concat(frames)
    with duckdb.connect(chessq.db) as connection:
        connection.execute("delete from games")
        connection.from_df(games.assign(game_key=range(-len(games), 0))).query(
            "frame", "insert into games by name from frame"
        )


def event(chessq, *arguments):
    (pool,) = chessq.json("event", *arguments)["pools"]
    return pool


def chances(pool):
    return {row["name"]: row["first"] for row in pool["standings"]}


@pytest.mark.slow
def test_an_exact_name_wins_and_a_part_lists_those_it_fits(chessq):
    store(chessq, frame(all_play_all(4), "Masters"), frame(all_play_all(6), "Masters B", date(2020, 4, 1)))
    assert [row["event"] for row in event(chessq, "mast")["events"]] == ["Masters B", "Masters"]
    assert event(chessq, "b 2020")["event"] == "Masters B"
    said = chessq("event", "masters")
    assert "A round robin of 4 players" in said.prose
    assert "P2, X won with 2 points" in said.prose
    latest = chessq("event", "masters b").prose
    assert "has won if the event is over" in latest
    assert "no odds, because the games do not show how many rounds" in latest
    assert not re.search(r"--rounds \d", latest)
    assert "Crosstable" in said.out
    assert "No event matches" in chessq("event", "'; --", status=1).err


@pytest.mark.slow
@pytest.mark.parametrize(("games", "rounds"), [(all_play_all(7), 7), (by_score(21, 6), 6)])
def test_after_a_round_nothing_later_is_used(chessq, games, rounds):
    history = league(1, games=1500, players=30, days=3000).assign(event="League")
    store(chessq, frame(games), history)
    looking_back = event(chessq, "Open", "--rounds", rounds, "--after-round", 3)
    assert "the forecast from" in chessq("event", "Open", "--rounds", rounds, "--after-round", 3).prose
    store(
        chessq, frame([game for game in games if game[0] <= 3]), history[history.played_on < date(2020, 3, 1)]
    )
    assert event(chessq, "Open", "--rounds", rounds) == looking_back
    assert sum(chances(looking_back).values()) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(("is_setup", "began"), [(False, ", begun on 2020-03-01"), (True, "")])
def test_an_event_without_round_numbers_says_when_it_began_if_that_is_sure(chessq, is_setup, began):
    store(chessq, frame(by_score(4, 3), round=None, has_setup_date=is_setup))
    assert f" of 4 players{began}, after 6 games." in chessq("event", "Open").prose


@pytest.mark.slow
def test_an_event_of_one_round_has_odds_and_pictures(chessq):
    store(chessq, frame(by_score(30, 1), "Ca$h_$ <b>"))
    chessq("event", "ca$h", "--rounds", 5, "--figures", "figures", "--output", "page.html")
    page = Path("page.html").read_text()
    assert "A Swiss of 30 players, begun on 2020-03-01, after round 1 of 5" in page
    assert (page.count("<svg"), page.count("<b>")) == (3, 0)
    assert sorted(path.name for path in Path("figures").iterdir()) == ["odds.svg", "places.svg", "stakes.svg"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "games", "options", "problem"),
    [
        (
            "Open",
            [game for place, game in enumerate(by_score(40, 6)) if place % 20 < 8],
            [],
            "games are missing",
        ),
        ("Open Teams", by_score(40, 3), [], "team event"),
        ("Open", all_play_all(8), [], "a round robin of 8 has 7 rounds, or 14 if double, not 9"),
        (
            "Open",
            by_score(20, 5)
            + [(at, one + 20, other + 20, score) for at, one, other, score in by_score(20, 5)],
            [],
            "never meet",
        ),
        ("Open", all_play_all(9)[:4], ["--system", "round-robin"], "sat round 1 out"),
        ("Open", by_score(40, 10), [], "go on to round 10"),
        ("Open", by_score(40, 3), ["--system", "match"], "a match has 2 players"),
    ],
)
def test_no_odds_are_given_where_they_would_mislead(chessq, name, games, options, problem):
    store(chessq, frame(games, name))
    pool = event(chessq, "Open", "--rounds", 9, *options)
    assert problem in pool["problem"]
    assert set(chances(pool).values()) == {None}


@pytest.mark.slow
def test_a_trf_gives_its_length_and_its_byes_and_the_results_fit_the_screen(bare):
    games = by_score(40, 12, absent=lambda number, player: player < 2 and number == 1)
    Path("open.trf").write_text(as_trf(games, 40, byes={(1, 0): "H", (1, 1): "F"}))
    pool = event(bare, "open.trf", "--after-round", 1)
    assert (pool["rounds"], pool["rounds_played"], pool["problem"]) == (12, 1, None)
    assert {row["name"]: row["points"] for row in pool["standings"] if not row["games"]} == {
        "P0, X": 0.5,
        "P1, X": 1,
    }
    lines = bare("event", "open.trf", "--top", 40).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line.startswith("No.") for line in lines) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "name", "rounds", "system", "best"),
    [
        (
            "broadcasts/lichess_db_broadcast_2023-01.pgn.zst",
            "Tata 2023 Masters",
            13,
            "round-robin",
            [("Giri", 8.5), ("Abdusattorov", 8), ("Carlsen", 8)],
        ),
        ("events/grand-swiss-2025.pgn.zst", "Grand Swiss", 11, "swiss", [("Giri", 8)]),
        ("careers/world-cup-2015.pgn", "World Cup", 7, "knockout", [("Karjakin", 23.5)]),
        ("events/open-2005.trf", "Karl-Mala", 7, "swiss", [("Mugisazi", 6.5)]),
    ],
)
def test_real_events_have_their_winners_and_never_rule_them_out(
    bare, corpus, file, name, rounds, system, best
):
    bare("import", corpus / file)
    pool = event(bare, name, "--rounds", rounds, "--figures", "figures")
    assert (pool["system"], pool["rounds_played"], pool["problem"]) == (system, rounds, None)
    assert sorted(
        (row["name"].split(",")[0], row["points"]) for row in pool["standings"][: len(best)]
    ) == sorted(best)
    by_round = {row["name"]: row["first"] for row in pool["by_round"]}
    *before, last = by_round[pool["standings"][0]["name"]]
    assert (len(before), last) == (rounds, 1)
    assert 0.01 < min(before) <= max(before) < 0.9
    assert list(map(sum, zip(*by_round.values(), strict=True))) == pytest.approx([1] * (rounds + 1), abs=1e-5)


def names_of(pool):
    return [row["name"] for row in pool["standings"]]


@pytest.mark.slow
def test_facts_are_remembered_and_taken_back(chessq):
    store(chessq, frame(all_play_all(6)[:9]))
    chessq("event", "open", "--rounds", 5, "--system", "round-robin", "--remember")
    chessq("event", "open", "--scoring", "3-1-0", "--tiebreaks", "win, sb", "--remember")
    pool = event(chessq, "open")
    assert [pool[name] for name in ("rounds", "scoring", "tiebreaks", "is_over")] == [
        5,
        [3, 1, 0],
        ["WIN", "SB"],
        False,
    ]
    assert chessq.rows("select sum(points) from standings") == [
        (sum(2 if game[3] == 0.5 else 3 for game in all_play_all(6)[:9]),)
    ]
    assert event(chessq, "open", "--rounds", 10)["rounds"] == 10
    assert event(chessq, "open", "--forget")["rounds"] is None
    assert "such as 3-1-0" in chessq("event", "open", "--scoring", "1-3-0", status=2).err


def test_a_missing_game_is_marked_and_claims_no_place_that_it_could_change(chessq):
    games = [(1, 0, 1, 1), (1, 2, 3, 1), (2, 0, 2, 0.5), (2, 1, 3, 0.5), (3, 3, 0, 0.5)]
    store(chessq, frame(games))
    pool = event(chessq, "open", "--rounds", 3, "--system", "round-robin", "--after-round", 3)
    assert pool["winners"] == []
    assert {row["name"] for row in pool["standings"] if row["missing_games"]} == {"P1, X", "P2, X"}


@pytest.mark.slow
def test_an_assumed_result_is_named_and_a_game_that_cannot_take_place_is_refused(chessq):
    store(chessq, frame(all_play_all(6)[:12] + [(*game[:3], None) for game in all_play_all(6)[12:]]))
    plain = event(chessq, "open", "--rounds", 5, "--places", 2)
    assert sum(row["top_places"] for row in plain["standings"]) == pytest.approx(2)
    game = plain["next_round"][0]
    white, black, mixed = game["white"], game["black"], dict.fromkeys(names_of(plain), 0)
    for result, sentence in [
        ("win", f"{white} beats {black}"),
        ("draw", f"{black} draws {white}"),
        ("loss", f"{black[:2].lower()} beats {white}"),
    ]:
        assumed = event(chessq, "open", "--rounds", 5, "--assume", sentence)
        assert len(assumed["assumed"]) == 1
        for name, chance in chances(assumed).items():
            mixed[name] += game[result] * chance
            assert game["first_after"][result].get(name, chance) == pytest.approx(chance, abs=0.03)
    assert mixed == pytest.approx(chances(plain), abs=0.012)
    assert (
        "have no game left" in chessq("event", "open", "--rounds", 5, "--assume", "p0 beats p5", status=1).err
    )
    assert "could be any" in chessq("event", "open", "--rounds", 5, "--assume", "x beats p5", status=1).err


@pytest.mark.slow
def test_a_files_odds_use_the_warehouses_history_and_its_page_gives_no_advice(chessq):
    store(chessq, league(1, games=1500, players=30, days=3000).assign(event="League"))
    Path("open.trf").write_text(as_trf(by_score(30, 3), 30).replace("XXR 3", "XXR 7"))
    assert "the forecast from 1,500 games" in chessq("event", "open.trf").prose
    said = chessq("event", "open.trf", "--db", "none.duckdb")
    assert "what is usual at these ratings" in said.prose
    assert "--top" in said.out
    assert "<code>" not in chessq("event", "open.trf", "--format", "html").out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "facts", "best"),
    [
        (
            "candidates-2026-round-7",
            {"rounds": 14, "rounds_played": 7, "is_over": False},
            ("Sindarov, Javokhir", 6),
        ),
        ("uzchess-2025", {"system": "round-robin", "rounds_played": 9}, ("Praggnanandhaa R", 5.5)),
        ("norway-2025", {"games": 30}, ("Carlsen, Magnus", 6)),
        ("world-cup-2015-as-broadcast", {"winners": ["Karjakin, Sergey"]}, ("Karjakin, Sergey", 23.5)),
    ],
)
def test_real_files_need_no_options(bare, corpus, file, facts, best):
    pool = event(bare, corpus / f"events/{file}.pgn.zst")
    assert {name: pool[name] for name in facts} == facts
    assert [(row["name"], row["points"]) for row in pool["standings"] if row["rank"] == 1] == [best]


@pytest.mark.slow
def test_an_olympiad_is_a_table_of_teams(bare, corpus):
    teams = event(bare, corpus / "events/olympiad-2022.pgn.zst")["teams"]
    assert [(row["team"], row["match_points"]) for row in teams[:3]] == [
        ("Uzbekistan", 19),
        ("Armenia", 19),
        ("India 2", 18),
    ]


@pytest.mark.slow
def test_the_grand_swisss_last_round_has_its_real_pairs(bare, corpus):
    bare("import", corpus / "events/grand-swiss-2025.pgn.zst")
    games = event(bare, "grand swiss", "--rounds", 11, "--after-round", 10)["next_round"]
    real = bare.rows(
        "select one.name, other.name from with_players('games') "
        "join players as one on white_player = one.player "
        "join players as other on black_player = other.player where round_number(round) = 11"
    )
    assert len(real) == 58
    assert {(game["white"], game["black"]) for game in games} == set(real)


@pytest.mark.slow
def test_a_watched_file_rewrites_its_page_and_a_half_saved_one_leaves_it(bare):
    report, page, games = Path("open.trf"), Path("open.html"), by_score(12, 3)

    def save(rounds):
        report.write_text(as_trf(games[: 6 * rounds], 12).replace(f"XXR {rounds}", "XXR 3"))

    save(2)
    with spawn("event", report, "--watch", "-o", page) as watch:
        try:
            until(page.exists)
            before = page.read_text()
            assert 'http-equiv="refresh"' in before
            report.write_text(report.read_text()[:300])
            assert any("Still watching" in line for line in watch.stderr)
            assert page.read_text() == before
            save(3)
            until(lambda: page.read_text() != before)
        finally:
            watch.terminate()
    assert "after round 3 of 3" in page.read_text()
    assert "refresh" not in page.read_text()


@pytest.mark.slow
def test_a_grid_has_odds_that_know_no_colours_rounds_or_withdrawals(chessq):
    games = [game for game in all_play_all(6) if 5 not in game[1:3] or game[0] == 1]
    chessq.load(as_page(as_grid(games, 6)), name="grid.html")
    pool = event(chessq, "club")
    assert (pool["next_round"], pool["is_over"], pool["problem"]) == ([], False, None)
    (late,) = [row for row in pool["standings"] if row["games"] == 1]
    assert late["expected_points"] > late["points"] + 1
    assert sum(row["expected_points"] for row in pool["standings"]) == pytest.approx(15)
    assert "round 1" not in chessq("event", "club", "--format", "html").out


def test_games_in_play_put_no_place_in_doubt_in_the_table_or_the_view(chessq):
    games = by_score(12, 3)
    store(chessq, frame([*games[:-2], *((*game[:3], None) for game in games[-2:])]))
    assert chessq.rows("select bool_and(is_sure), sum(missing_games) from standings") == [(True, 4)]


@pytest.mark.slow
def test_a_watched_page_keeps_its_event_and_learns_of_earlier_games_of_that_name(chessq):
    store(chessq, frame(by_score(30, 3), first_day=date(2030, 1, 1)))
    page = Path("open.html")
    with spawn("event", "open", "--rounds", 5, "--watch", "-o", page) as watch:
        try:
            until(page.exists)
            assert "what is usual at these ratings" in page.read_text()
            chessq.load(collection(600))
            until(lambda: "the forecast from 600 games" in page.read_text())
        finally:
            watch.terminate()


@pytest.mark.slow
def test_its_own_page_in_the_folder_of_games_is_no_input(bare):
    Path("open").mkdir()
    Path("open/open.trf").write_text(as_trf(all_play_all(6), 6))
    for _ in range(2):
        assert "Read 15 games" in bare("event", "open", "--output", "open/table.html").err


@pytest.mark.slow
def test_one_rounds_page_is_no_set_of_sections_and_a_day_of_setting_up_no_start(bare, corpus):
    assert (
        "share the lead with 5 points" in bare("event", corpus / "events/pages/pairings-finished.html").prose
    )
    assert "begun on" not in bare("event", corpus / "events/candidates-2026-round-7.pgn.zst").prose


def test_a_mistyped_file_is_named(bare):
    assert "opn.trf cannot be read" in bare("event", "opn.trf", status=1).err


@pytest.mark.slow
def test_each_of_three_players_is_sure_of_the_top_three(stocked):
    assert stocked("predict", 2100, 2000, 1900).out.count("100%") == 3
