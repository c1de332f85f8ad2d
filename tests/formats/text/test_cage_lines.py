"""Cages as people type them: each is its own puzzle's, or an error."""

import pytest
from notations import read, warnings
from samples import EASY

import norvig

EMPTY = "." * 16
CAGES = "9:A1+A2+B1/6:A3+A4+B4/7:B2+B3+C2/5:C1+D1/9:C3+C4+D4/4:D2+D3"
KILLER = str(norvig.parse(f"{EMPTY} cages={CAGES}"))
OTHER = f"{EMPTY} box=2x2 cages=3:A1+A2"
LISTED = CAGES.replace("/", "\n")
ROWS = "....\n" * 4


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    "text",
    [
        f"{EMPTY} cages=" + CAGES.replace("/", "/\n"),
        f"{EMPTY} cages={LISTED}",
        f"{EMPTY} cages=" + CAGES.replace("B2+", "B2+\n  "),
        f"{EMPTY}\ncages={CAGES}",
        f"cages={CAGES}\n{EMPTY}",
        f"{ROWS}{LISTED}",
        f"{ROWS}Cages:\n\n{LISTED}",
        f"Cages:\n{LISTED}\n{ROWS}",
        f"Killer no. 1\n{LISTED}\n\n{ROWS}",
        ROWS + LISTED.replace("+", " + ").replace(":", ": "),
        "cages=" + CAGES.replace("/", "\ncages="),
        f"cages={CAGES}",
    ],
)
def test_cages_on_lines_of_their_own(text, count):
    text = "\n\n".join([text] * count) + "\n"
    assert read(text) == ([KILLER] * count, []) and not warnings(text)


def test_cages_between_two_puzzles_are_the_first_ones_with_a_warning():
    text = f"{EMPTY}\ncages={CAGES}\n{EMPTY}\ncages=3:A1+A2\n"
    assert read(text) == ([KILLER, OTHER], [])
    assert [notice.source for notice in warnings(text)] == ["input:2"]


@pytest.mark.parametrize("mark", ["", "# "])
def test_cages_never_hold_for_a_list(mark):
    text = f"{mark}cages=8:A1+A2\n" + f"{EASY}\n" * 20
    assert read(text) == ([f"{EASY} cages=8:A1+A2"] + [EASY] * 19, [])


def test_cages_under_the_last_puzzle_of_a_long_list():
    text = f"7 {EASY}\n" * 20 + "8:A1+A2\n"
    assert read(text) == ([EASY] * 19 + [f"{EASY} cages=8:A1+A2"], [])


@pytest.mark.parametrize(
    "text, cause",
    [
        (f"{EMPTY} {CAGES}", "need `cages=`"),
        (f"{EMPTY}\t{CAGES}", "need `cages=`"),
        (f"{EMPTY} cages: {CAGES}", "need `cages=`"),
        (f"{EASY} 1\n" * 20 + f"{EASY} 8:A1+A2\n{EASY} 1", "need `cages=`"),
        (f"{EMPTY[1:]} cages={CAGES}", "15 cells, expected 16"),
        (f"{EMPTY} cages=3:A1+A2/ 4:B1+B2", "no spaces"),
        ("cages=3:A1+A2", "cover no grid"),
        (f"{EMPTY}\nA remark\n{LISTED}", "no puzzle follows these cages"),
    ],
    ids=lambda text: text[-20:],
)
def test_cages_that_cannot_be_used_are_one_error(text, cause):
    [error] = read(text + "\n")[1]
    assert cause in error.cause


def test_a_note_that_looks_like_a_cage_stays_a_note(cli, tmp_path):
    (tmp_path / "in.csv").write_text(f"puzzle,note\n{EASY},8:A1+A2\n")
    puzzle = norvig.parse(cli("convert", str(tmp_path / "in.csv"), "--keep").out)
    assert (str(puzzle), puzzle.fields) == (EASY, {"after": "8:A1+A2"})
