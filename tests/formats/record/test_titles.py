"""Rules that are stated by a title, with a remark, under a nested key or under the last grid."""

import io
import json

import pytest
from notations import read, rows_of, warnings
from samples import EASY

import norvig

X = "8....1.7...7..352.4.............43...9............6..1....6.7..9.6.......2..4...."
DIAGONAL = f"{X} variant=diagonal"
PLACES = {
    "above rows": lambda title, p, count: f"{title}\n{rows_of(p)}" * count,
    "above a list": lambda title, p, count: f"{title}\n\n" + f"{p}\n" * count,
    "before": lambda title, p, count: f"{title}: {p}\n" * count,
    "column": lambda title, p, count: "name;puzzle\n" + f"{title};{p}\n" * count,
    "key": lambda title, p, count: (json.dumps({"puzzle": p, "title": title}) + "\n") * count,
}


@pytest.mark.parametrize("count", [1, 30])
@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize("title", ["Sudoku X", "Diagonal Sudoku no. 1", "Diagonal 7"])
def test_a_title_states_its_rule_if_the_puzzle_needs_it(title, place, count):
    assert read(place(title, X, count)) == ([DIAGONAL] * count, [])
    assert read(place(title, EASY, count)) == ([EASY] * count, [])


@pytest.mark.parametrize("text", ["Diagonal symmetry", "Not a diagonal Sudoku", "diagonal: no"])
def test_a_mention_states_nothing_and_gets_a_warning(text):
    notices = []
    assert read(f"# {text}\n{X}", on_notice=notices.append) == ([X], [])
    assert ["write variant=diagonal" in notice.cause for notice in notices] == [True]


@pytest.mark.parametrize("title, cause", [("Thermo Sudoku", "thermo"), ("Killer 3", "its cages")])
def test_a_title_that_cannot_be_honoured_is_refused(title, cause):
    puzzles, [error] = read(f"{title}\n{X}\n\n{title}\n{EASY}")
    assert puzzles == [EASY] and cause in error.cause and error.line == 2


def test_a_stated_variant_leaves_a_title_nothing_to_say():
    assert read(f"Sudoku X\n{X} variant=classic") == ([X], [])
    assert read("# Sudoku X variant=classic\n" + f"{X}\n" * 30) == ([X] * 30, [])


def test_parse_has_no_solver_and_does_not_guess():
    with pytest.raises(norvig.ParseError, match="variant=diagonal or variant=classic"):
        norvig.parse(f"Sudoku X\n{X}")


def test_the_rule_of_a_title_is_written_out():
    puzzles = norvig.read(io.StringIO(f"name,puzzle\nSudoku X,{X}\n"))
    norvig.write(puzzles, file := io.StringIO(), format="csv")
    assert file.getvalue() == f"name,puzzle,geometry\nSudoku X,{X},variant=diagonal\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Variant: Diagonal (Sudoku X)\n{X}",
        f"# Rules: diagonal - both diagonals hold 1-9\n{X}",
        f"{rows_of(X)}(Sudoku X)",
        json.dumps({"puzzle": X, "game": {"options": {"diagonal": True, "skyscraper": 2}}}),
        json.dumps({"diagonal": [X]}),
    ],
)
def test_more_ways_to_state_a_rule(text):
    assert read(text) == ([DIAGONAL], [])


@pytest.mark.parametrize("text", ["Variant: diagonal (with thermos)", "Rules: no diagonals"])
def test_a_remark_that_may_change_the_rules_is_refused(text):
    puzzles, [error] = read(f"{text}\n{X}")
    assert not puzzles and error.line == 2


@pytest.mark.parametrize(
    "text, line",
    [
        (f"{X}\nvariant=diagonal", 2),
        (f"{X}\nvariant=diagonal\n\n{EASY}", 2),
        (f"id,puzzle\n1,{X}\n# variant=diagonal", 3),
        (json.dumps({"puzzle": X}) + "\n# variant=diagonal", 2),
    ],
)
def test_a_rule_under_a_puzzle_gets_a_warning(text, line):
    [notice] = warnings(text)
    assert notice.source == f"input:{line}" and "rule" in notice.cause


@pytest.mark.parametrize(
    "other",
    [
        {"model": {"variant": "large"}},
        {"symmetry": {"diagonal": True}},
        {"parent": {"grid": X, "variant": "diagonal"}},
    ],
)
def test_a_nested_key_about_something_else_states_nothing(other):
    assert read(json.dumps({"puzzle": EASY, **other})) == ([EASY], [])
