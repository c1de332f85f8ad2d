import sys
from itertools import islice

import pytest
from hypothesis import given
from samples import (
    CLASHING,
    EASY,
    EASY_SOLUTION,
    HARD,
    HARD_SOLUTION,
    IMPOSSIBLE,
    SEVERAL,
    any_puzzles,
)

from norvig import Geometry, parse
from norvig.engines.meters import Counting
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


@pytest.mark.slow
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


@pytest.mark.parametrize("form", [str, parse])
def test_a_puzzle_of_another_variant_is_refused(form):
    with pytest.raises(ValueError, match="pass its geometry"):
        Solver().parse_grid(form(f"{HARD} variant=diagonal"))


def test_solve_gives_the_values_of_a_solution_or_none():
    assert "".join(Solver().solve(HARD).values()) == HARD_SOLUTION
    assert Solver().solve(IMPOSSIBLE) is Solver().solve(CLASHING) is None


class Watcher(Solver):
    def __init__(self):
        super().__init__()
        self.assigned, self.eliminated, self.removed = [], [], []

    def assign(self, values, square, digit):
        self.assigned.append((square, digit))
        return super().assign(values, square, digit)

    def eliminate(self, values, square, digits):
        self.eliminated.append((square, digits))
        return super().eliminate(values, square, digits)

    def remove(self, values, options):
        removed = super().remove(values, options)
        self.removed += removed
        return removed


def test_clues_go_in_through_assign_and_remove_sees_every_removal():
    watcher = Watcher()
    watcher.parse_grid(EASY)
    cells = zip(watcher.geometry.squares, EASY, strict=True)
    assert watcher.assigned == [(square, cell) for square, cell in cells if cell != "."]
    assert len(watcher.removed) == len(set(watcher.removed)) == 81 * 8


def test_pencil_marks_go_in_through_eliminate():
    watcher = Watcher()
    assert watcher.parse_grid("12......." + "123456789" * 80)["A1"] == "12"
    assert (watcher.assigned, watcher.eliminated) == ([], [("A1", "3456789")])
