import sys
from itertools import islice

import pytest
from hypothesis import given
from samples import CLASHING, EASY, EASY_SOLUTION, HARD, IMPOSSIBLE, SEVERAL, any_puzzles

from norvig import Geometry, parse
from norvig.engines.limits import Counting
from norvig.solver import Solver


def test_parse_grid_leaves_the_candidates_of_the_essay():
    values = Solver().parse_grid(HARD)
    row = [values[f"A{column}"] for column in range(1, 10)]
    assert " ".join(row) == "4 1679 12679 139 2369 269 8 1239 5"


def test_propagation_alone_solves_an_easy_puzzle():
    assert "".join(Solver().parse_grid(EASY).values()) == EASY_SOLUTION


def test_assign_clears_the_peers():
    solver = Solver()
    values = solver.assign(solver.parse_grid("." * 81), "C2", "7")
    without_7 = {square for square, candidates in values.items() if "7" not in candidates}
    assert values["C2"] == "7" and without_7 == set(solver.peers["C2"])


def test_eliminate_places_a_digit_that_has_one_place_left():
    solver = Solver()
    values = solver.parse_grid("." * 81)
    for column in range(1, 9):
        solver.eliminate(values, f"A{column}", "5")
    assert values["A9"] == "5"


def test_a_contradiction_is_none():
    solver = Solver()
    assert solver.parse_grid(CLASHING) is None
    assert solver.assign(solver.parse_grid(HARD), "A2", "4") is None
    assert list(solver.search(None)) == []


@pytest.mark.parametrize("grid, solvable", [(SEVERAL, True), (IMPOSSIBLE, False)])
def test_the_slow_grids_of_the_essay_need_few_guesses(grid, solvable):
    solver = Counting()
    assert bool(list(islice(solver.search(solver.parse_grid(grid)), 2))) is solvable
    assert 0 < solver.guesses < 200


def test_search_leaves_its_argument_alone():
    solver = Solver()
    values = solver.parse_grid(HARD)
    assert len(list(solver.search(values))) == 1
    assert values == solver.parse_grid(HARD)


def test_an_empty_25x25_needs_no_deep_recursion():
    solver, usual = Solver(Geometry(25)), sys.getrecursionlimit()
    empty = parse("." * 625)
    sys.setrecursionlimit(150)
    try:
        values = next(solver.search(solver.parse_grid(empty)))
    finally:
        sys.setrecursionlimit(usual)
    assert empty.is_solved_by(parse("".join(values.values())))


@given(any_puzzles())
def test_display_reads_back_as_the_same_candidates(puzzle):
    solver = Solver(puzzle.geometry)
    values = solver.parse_grid(puzzle)
    again = parse(solver.display(values))
    assert (again.geometry, again.candidates()) == (puzzle.geometry, values)


def test_a_puzzle_of_another_variant_is_refused():
    with pytest.raises(ValueError, match="pass its geometry"):
        Solver().parse_grid(parse(f"{HARD} variant=diagonal"))
