import itertools
import random

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chessq.crawler.batch import Damage
from chessq.crawler.errors import FileError
from chessq.crawler.formats.pgn import scanner
from chessq.crawler.formats.pgn.reader import read_pgn, with_fingerprints, with_lichess_ids
from chessq.crawler.streams.stream import stream_of
from tests.support.games import SHORT, collection, moves, pgn, read_records
from tests.support.uncompiled import check_any_bytes, read


def main_line(movetext):
    ((game,), _) = read(pgn(movetext))
    return game["plies"], game["fingerprint"]


COLUMNS = {"Event": "event", "White": "white", "Black": "black", "Result": "result", "WhiteElo": "white_elo"}
VALUES = st.text('aZ9 ,.üŁ"\\[]{};%()-', min_size=1, max_size=12)
NOISE = st.sampled_from(
    [
        *[" ", "  ", "\t", "\n", "\n\n", " $14 ", "!? ", " +- ", " (1... c5 {x} (1... e6 2. d4) 1-0) "],
        *[
            " { 1-0 ( ; e4 } ",
            ' {\n\n[Event "x"]\n[White "y"]\n[Black "z"]\n\n1. d4 0-1\n} ',
            " {\n[%clk 0:01] } ",
        ],
        *[' ; { [White "x"] h5\n', "\n% h5 {\n", " { a { b } "],
    ]
)
BETWEEN = st.sampled_from(
    ["\n", "\n\n\n", " ", "\n\nRound 2 -- posted 1-0\n\n", "\n\ufeff", '\n{ [White "x"] }\n', "\n```\n"]
)


@st.composite
def laid_out_games(draw):
    text, expected = "", []
    for _ in range(draw(st.integers(1, 4))):
        names = draw(st.lists(st.sampled_from(list(COLUMNS)), min_size=1, unique=True))
        tags = {name: draw(VALUES) for name in names}
        for name, value in tags.items():
            escaped = value.replace("\\", "\\\\").replace('"', '\\"')
            text += f'[{name} "{escaped}"]' + draw(
                st.sampled_from(["\n", "\n", " ", "", " \n  ", "\n\n", "\n \n"])
            )
        plain = draw(st.sampled_from([SHORT, moves(1, 3), "1. e4 e5 2. O-O O-O-O 3. e8=Q+"]))
        text += "".join(word + draw(NOISE) for word in plain.split()) + "1/2-1/2" + draw(BETWEEN)
        game = {COLUMNS[name]: value for name, value in tags.items()}
        game["plies"], game["fingerprint"] = main_line(plain)
        expected.append(game | {"ending": "1/2-1/2"})
    line_end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return text.replace("\n", line_end).encode(
        draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    ), expected


@pytest.mark.slow
@settings(max_examples=200)
@given(laid_out_games(), st.integers(1, 400))
def test_any_layout_and_block_size_give_the_same_rows(games, block_bytes):
    text, expected = games
    assert read(text, block_bytes) == (expected, 0)


@pytest.mark.parametrize(
    "spelling",
    [
        "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8",
        "1.e2-e4 e7-e5 2.Ng1-f3 Ng8-f6 3.Bf1-c4 Bf8-c5 4.0-0 0-0",
        "1. e4 1... e5 2. Sf3 Sf6 3. Lc4 Lc5!! 4. o-o+ OO",
        "1. e4 e5 2. ♘f3 ♞f6 3. ♗c4 ♝c5 4. O–O\xa0O–O",
    ],
)
def test_notations_share_a_fingerprint(spelling):
    assert main_line(spelling) == main_line("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O O-O")


def test_annotations_never_change_the_main_line():
    plain = ["e4", "e5", "O-O", "0-0-0", "--", "Z0", "e8=Q+", "Nf3"]
    for mark in [*(f"${number}" for number in range(256)), "!", "?!", "!!$14", "$1$18", "#"]:
        for layout in ["{move}{mark} ", "{move} {mark} ", "{mark} {move} "]:
            annotated = "".join(layout.format(move=move, mark=mark) for move in plain)
            assert main_line(annotated) == main_line(" ".join(plain)), annotated


@pytest.mark.parametrize(
    ("annotated", "plain"),
    [
        ("e4± e5+- O-O= O-O-O⩲ Nf3N 0-0N --∞ Z0=", "e4 e5 O-O O-O-O Nf3 O-O -- --"),
        ("1.∆e4 1…O-O 2.⌓0-0-0 +-O-O", "e4 O-O O-O-O O-O"),
        ("e4 +-- EE Y1 --> ---- --+ Oops 0 o 10-0 e5", "e4 e5"),
    ],
)
def test_glyphs_may_stick_to_any_move_and_are_never_one(annotated, plain):
    assert main_line(annotated) == main_line(plain)


@pytest.mark.parametrize("moves", ["1. e4 1-0$1", "1. e4 $1 1-0!", "1. Qxf7#1-0", "1. e4!!1-0"])
def test_a_result_may_touch_an_annotation(moves):
    (game,), _ = read(pgn(moves, Result=None))
    assert (game["plies"], game["ending"]) == (1, "1-0")


def test_a_no_break_space_may_follow_a_tags_name():
    assert read(pgn().replace(' "', '\xa0"')) == read(pgn())


def test_a_tables_moves_have_the_fingerprint_of_the_same_game_in_pgn():
    lines = pa.chunked_array([["skipped", SHORT, None], ["", "e4\ne5 { open"]])
    games = with_fingerprints(pa.table({"moves": lines}).slice(1))
    expected = [main_line(SHORT), (0, 0), (0, 0), main_line("e4 e5")]
    assert [(game["plies"], game["fingerprint"]) for game in games.to_pylist()] == expected
    assert with_fingerprints(pa.table({"moves": lines}).slice(0, 0)).num_rows == 0


ADDRESSES = {
    **dict.fromkeys(["https://lichess.org/Abcd1234", "lichess.org/Abcd1234WXYZ"], "Abcd1234"),
    **dict.fromkeys(["http://en.lichess.org/Abcd1234/black#12", "lichess.org/Abcd1234?x=1"], "Abcd1234"),
    "https://lichess.org/abcdefgh": "abcdefgh",
    **dict.fromkeys(["https://lichess.org/analysis", "https://lichess.org/training/Abcd1234"]),
    **dict.fromkeys(["https://lichess.org/study/Abcd1234/Efgh5678", "https://lichess.org/Abcd12345"]),
    **dict.fromkeys(["https://lichess.org/Abcd1234/more", "https://example.org/Abcd1234", "lichess.org", ""]),
}


@pytest.mark.parametrize("tag", ["Site", "Link"])
def test_pgn_and_tables_find_the_same_lichess_ids(tag):
    games, _ = read("".join(pgn(**{tag: address}) for address in ADDRESSES))
    assert [game.get("lichess_id") for game in games] == list(ADDRESSES.values())
    table = with_lichess_ids(pa.table({tag.lower(): [*ADDRESSES, None]}))
    assert [found or None for found in table["lichess_id"].to_pylist()] == [*ADDRESSES.values(), None]


def test_damaged_text_stays_in_bounds_and_reads_the_same_uncompiled():
    rng = random.Random(0)
    marks = [*'{}()[]"\\;%$\r\n\xe9', "\n\n", " 0-0 ", " -- ", " 1-0 ", '[White "x"]', "\n1. e4 "]
    for _ in range(60):
        text = list(pgn("1. e4 { a } O-O") + pgn("1. d4 { b }", Site="https://lichess.org/Abcd1234"))
        for _ in range(4):
            text[rng.randrange(len(text))] = rng.choice(marks)
        check_any_bytes("".join(text[: rng.randrange(1, 2 * len(text))]).encode("cp1252"))


@given(st.lists(st.integers(0, 63), min_size=1, max_size=80))
def test_fingerprints_never_change(squares):
    state = 0
    for square in squares:
        state = (state ^ (square + 1)) * 0x1E3779B97F4A7C15 % 2**63
        state ^= state >> 29
    movetext = " ".join(f"{'abcdefgh'[square % 8]}{square // 8 + 1}" for square in squares)
    assert main_line(movetext) == (len(squares), state)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_game_without_moves_takes_no_tag_from_the_next(gap):
    first = '[White "A"]\n[Black "B"]\n[Result "1-0"]\n'
    second = (
        '[WhiteElo "2000"]\n' if gap else ""
    ) + '[Black "D"]\n[White "C"]\n[BlackElo "1900"]\n\n1. e4 *\n'
    (one, two), _ = read(first + gap + second)
    assert (one["black"], one.get("white_elo"), one.get("black_elo")) == ("B", None, None)
    assert (two["black"], two["black_elo"], two.get("result")) == ("D", "1900", None)


def test_a_tag_given_twice_does_not_split_its_game():
    (game,), _ = read(pgn().replace("[Black ", '[Date "2020.01.01"]\n[Black '))
    assert (game["date"], game["black_elo"]) == ("2019.05.04", "2000")


@pytest.mark.parametrize(
    "tag",
    ["[WhiteElo 2100]", '[whiteelo "2100"]', '[ WhiteElo"2100" ]', '[WhiteElo "2100]', '[WhiteElo "2100"'],
)
def test_loosely_typed_tags(tag):
    assert read(pgn().replace('[WhiteElo "2100"]', tag)) == read(pgn())


@pytest.mark.parametrize("block_bytes", [5, 30, 1 << 16])
def test_the_start_of_a_block_is_not_the_start_of_a_line(block_bytes):
    games, _ = read('[White "A"]\n1. e4 *[White resigns]\n\n' + pgn(), block_bytes)
    assert [game["white"] for game in games] == ["A", "Alpha, A"]


@pytest.mark.parametrize("block_bytes", [9, 200, 1 << 16])
def test_one_file_may_mix_utf8_and_a_code_page(block_bytes):
    names = {"utf-8": "Müller Ł", "cp1251": "Воробьёва, Ирина"}
    games, _ = read(b"".join(pgn(White=name).encode(code) for code, name in names.items()), block_bytes)
    assert [game["white"] for game in games] == list(names.values())


def test_a_cut_anywhere_keeps_exactly_the_whole_games():
    first, second = pgn("1. e4 { a } e5"), pgn("1. d4 { a long\nnote } d5 2. c4\ne6", White="Gamma")
    whole, _ = read(first + second)
    # A game that ends just after its last tag cannot be told from one that has no moves.
    end_of_tags = second.index("\n\n")
    for length in sorted(set(range(1, len(second.rstrip()))) - {end_of_tags + 1, end_of_tags + 2}):
        assert read(first + second[:length]) == (whole[:1], 1), second[:length]


@pytest.mark.parametrize("later", [SHORT, "1. e4 { fine } e5"])
@pytest.mark.parametrize("block_bytes", [50, 1 << 16])
def test_an_unclosed_comment_does_not_swallow_later_games(later, block_bytes):
    games, dropped = read(
        pgn("1. e4 { oops e5") + pgn(later, White="One") + pgn(later, White="Two"), block_bytes
    )
    assert ([game["white"] for game in games], dropped) == (["One", "Two"], 1)


def test_an_unclosed_comment_before_more_games_than_the_limit_holds():
    count = 2 * scanner.MAX_GAME_BYTES // len(pgn())
    batches = list(read_pgn("test", stream_of([(pgn("1. e4 {") + pgn() * count).encode()])))
    assert sum(map(len, batches)) == count
    assert sum(batch.damage is Damage.UNCLOSED_COMMENT for batch in batches) == 1


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        ('[Event "', b"x"),
        (pgn("1. e4 {")[:-6], b"words\n"),
        ("", b"stray text\n"),
        ('[Event "x"]\n', b"e4 e5\n"),
    ],
)
def test_endless_input_is_refused_early(start, filler):
    chunks = itertools.chain([start.encode()], itertools.repeat(filler * 100_000, 10_000))
    with pytest.raises(FileError, match="limit of 16 MiB"):
        list(read_pgn("test", stream_of(chunks)))
    assert sum(1 for _ in chunks) > 9_500


def test_long_tags_make_small_batches():
    batches = list(read_pgn("test", stream_of([pgn(Event="x" * 60_000).encode() * 100])))
    assert sum(map(len, batches)) == 100
    assert max(batch.games.nbytes for batch in batches) < 600_000


def test_a_long_tag_is_refused():
    with pytest.raises(FileError, match="limit of 64 KiB"):
        read(collection(2) + pgn(Event="x" * 70_000))


def test_the_moves_of_lichess_games_are_leapt_over_safely():
    site = {"Site": "https://lichess.org/Abcd1234"}
    clocks = "1. e4 { [%clk 0:01:00] } " * 20
    text = (
        pgn(clocks, **site).strip()
        + " "
        + pgn(clocks + "; } 1-0\n", **site, White="B")
        + pgn(clocks + "{ open\n}", **site)
    )
    games, dropped = read(text)
    assert ([(game["white"], game["plies"]) for game in games], dropped) == (
        [("Alpha, A", -1), ("B", -1), ("Alpha, A", -1)],
        0,
    )


# python-chess misreads these. Their games' plies, as the files show:
WITHOUT_RESULTS = {
    "headers-and-moves-on-the-same-line": [5] * 3,
    "leading-whitespace": [5] * 4,
    "uzchesscup": [0] * 45,
}


@pytest.mark.slow
def test_real_files_agree_with_python_chess(corpus):
    for path in sorted((corpus / "assorted").glob("*.pgn")):
        if path.stem in WITHOUT_RESULTS:
            continue
        expected = [
            (game["White"], game["Result"], len(game["moves"].split())) for game in read_records(path)
        ]
        games, _ = read(path.read_bytes())
        assert [(game["white"], game["result"], game["plies"]) for game in games] == expected, path.name


@pytest.mark.parametrize("name", WITHOUT_RESULTS)
def test_real_files_without_results(corpus, name):
    games, dropped = read((corpus / "assorted" / f"{name}.pgn").read_bytes())
    assert ([game["plies"] for game in games], dropped) == (WITHOUT_RESULTS[name], 0)
