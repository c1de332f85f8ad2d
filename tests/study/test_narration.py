"""The words of a trace: its outline, and the reason that it gives for each guess."""

import pytest
from samples import ESCARGOT, HARD, IMPOSSIBLE, sentences

from norvig import Geometry, Puzzle
from norvig.solver import Solver
from norvig.study import trace
from norvig.text import alphabets


def test_the_text_shows_the_candidates_then_the_tree():
    lines = str(trace(HARD, solver="essay")).splitlines()
    row = next(line for line in lines if line.startswith("A |"))
    assert " ".join(row.split()) == "A | 4 1679 12679 | 139 2369 269 | 8 1239 5 |"
    lines = str(trace(HARD, solver="backtrack", max_events=30)).splitlines()
    assert lines[-13:-5] == [
        "Guess A2 = 1 (1 of 9): it is the first empty square.",
        "| The digits are tried in order.",
        "| Guess A3 = 1 (1 of 9): it is the first empty square.",
        "| | The digits are tried in order.",
        "| | Contradiction: A2 and A3 are both 1, in row A.",
        "| Backtrack: undo A3 = 1.",
        "| Guess A3 = 2 (2 of 9) instead.",
        "",
    ]


def test_a_clue_never_gives_way():
    _, clash, _ = trace("88" + "." * 79).events
    assert clash.text == "Contradiction: A2 and A1 are both 8, in row A."
    assert "A | 8         8 " in str(trace("88" + "." * 79))


def test_only_verbose_text_lists_eliminations():
    result = trace(HARD)
    assert "A2 loses 4: its peer A1 is 4, in row A." in result.text(verbose=True)
    assert "F2=4" in str(result)
    assert "loses" not in str(result)


class LastSquare(Solver):
    def choose(self, values):
        square = [square for square in values if len(values[square]) > 1][-1]
        return [(square, digit) for digit in values[square]]


class Gentle(Solver):
    def choose(self, values):
        return super().choose(values)[::-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solver", "puzzle", "reason"),
    [
        ("default", HARD, "G2 and H7 have the fewest candidates, 2 each."),
        ("default", HARD, "H7 have 65 candidates in all, the most; next are those of G2, with 50."),
        (
            "default",
            HARD,
            "digit 9, as more peers would lose a candidate: 13, against 6 for digit 6",
        ),
        ("default", ESCARGOT, "48 candidates in all, as do those of E3: a tie"),
        ("default", "." * 16, "With digit 1 or digit 2, 7 peers would lose a candidate: a tie"),
        ("default", IMPOSSIBLE, "in column 5, 1 fits only H5 or I5"),
        ("essay", ESCARGOT, "It is a tie, and the first is taken. The digits are tried in order."),
        (LastSquare, ESCARGOT, "the solver chose this square, though B3 has fewer candidates"),
        (Gentle, ESCARGOT, "The solver puts digit 6 before digit 4."),
    ],
)
def test_a_guess_says_why(solver, puzzle, reason):
    assert reason in sentences(trace(puzzle, solver=solver, max_events=600), "guess")[0]


def test_one_of_several_solutions_is_not_just_solved():
    assert "only one of the puzzle's solutions" in trace("." * 16).events[-1].text
    assert "only one" not in trace(HARD).events[-1].text


def test_digits_are_in_the_puzzles_own_symbols():
    puzzle = Puzzle(bytes([12, *[0] * 143]), Geometry(12), alphabet=alphabets.decimal(12))
    text = trace(puzzle, max_events=40).text(verbose=True)
    assert "A2 loses 12: its peer A1 is 12, in row A." in text
    assert "A | 12 " in text
    assert " 1,2,3,4,5,6,7,8,9,10,11 " in text
