"""The strategies differ in how much they guess, and in nothing else."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import ESCARGOT, HARD, IMPOSSIBLE

import norvig
from norvig import Puzzle
from norvig.engines.meters import metered
from norvig.geometry import CLASSIC, Geometry
from norvig.solver import Solver
from norvig.study import STRATEGIES

SMALL = [
    Geometry(4),
    Geometry(4, variant="diagonal"),
    Geometry(4, variant="latin"),
    Geometry(4, regions="AAAB ACBB CCDB CDDD"),
    Geometry(4, extra_units=["B2 B3 C2 C3"]),
    Geometry(4, variant="disjoint"),
    Geometry(4, variant="anti-knight"),
    Geometry(4, variant="latin,non-consecutive"),
    Geometry(4, cages="5:A1+B2/7:A3+A4/6:C1+D1+D2"),
]


def latin_squares(rows=()):
    if len(rows) == 4:
        yield bytes(cell for row in rows for cell in row)
        return
    for row in permutations(range(1, 5)):
        if all(a != b for earlier in rows for a, b in zip(earlier, row, strict=True)):
            yield from latin_squares((*rows, row))


LATIN_SQUARES = list(latin_squares())


def guesses(name, puzzle):
    solver = metered(STRATEGIES[name], CLASSIC)
    next(solver.search(solver.parse_grid(puzzle)))
    return solver.guesses


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(SMALL), st.dictionaries(st.integers(0, 15), st.integers(1, 15), min_size=4))
def test_every_strategy_finds_exactly_the_solutions(geometry, marks):
    puzzle = Puzzle.from_marks([marks.get(i, 15) for i in range(16)], geometry)
    grids = [puzzle.with_cells(cells) for cells in LATIN_SQUARES]
    expected = sorted(grid.text().decode() for grid in grids if puzzle.is_solved_by(grid))
    for strategy in STRATEGIES.values():
        solver = strategy(geometry)
        found = solver.search(solver.parse_grid(puzzle))
        assert sorted("".join(values.values()) for values in found) == expected


@pytest.mark.parametrize("name", STRATEGIES)
def test_clashing_clues_are_refused_before_any_guess(name):
    assert STRATEGIES[name]().parse_grid("55" + "." * 79) is None


@pytest.mark.parametrize("name", STRATEGIES)
def test_time_limits_hold(name):
    solver = metered(STRATEGIES[name], CLASSIC, timeout=0)
    with pytest.raises(TimeoutError):
        next(solver.search(solver.parse_grid(HARD)))


def test_each_strategy_propagates_as_far_as_it_says():
    def candidates(name):
        return STRATEGIES[name]().parse_grid(HARD)

    assert candidates("backtrack")["A2"] == "123456789"
    assert candidates("forward")["A2"] == "1679"
    assert candidates("forward")["F2"] == "456789"
    assert candidates("essay")["F2"] == "4"
    assert candidates("essay") == candidates("default")


@pytest.mark.parametrize(("name", "square"), [("backtrack", "A2"), ("essay", "B3")])
def test_the_first_guesses_are_one_square_in_order(name, square):
    solver = STRATEGIES[name]()
    values = solver.parse_grid(ESCARGOT)
    assert solver.choose(values) == [(square, digit) for digit in sorted(values[square])]


def test_naked_twins_clear_their_units_only():
    solver = STRATEGIES["twins"]()
    values = solver.parse_grid("." * 81)
    for square in ("A1", "A9"):
        solver.eliminate(values, square, "3456789")
    assert (values["A1"], values["A5"], values["B1"]) == ("12", "3456789", "123456789")
    assert solver.eliminate(values, "A5", "3456789") is None


def test_essay_guesses_as_norvigs_program_does(collections):
    puzzles = (collections / "top95.txt").read_text().split()
    assert sum(guesses("essay", puzzle) for puzzle in puzzles) == 6127


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", [IMPOSSIBLE, "1" + "." * 80])
def test_a_subclass_gets_its_own_choice_of_square(puzzle):
    """Even where it happens to be the square that `Solver` would have picked and passed over."""
    picks = []

    class Own(Solver):
        def fewest_candidates(self, values):
            squares = [square for square in values if len(values[square]) > 1]
            picks.append(min(squares, key=lambda s: (len(values[s]), -len(self.around(values, s)))))
            return picks[-1]

        def choose(self, values):
            options = super().choose(values)
            assert {square for square, _ in options} == {picks[-1]}
            return options

    norvig.trace(puzzle, solver=Own, max_events=2000)
    assert len(picks) > 5


def test_a_subclass_that_only_watches_the_choice_changes_no_guess():
    class Watching(Solver):
        def fewest_candidates(self, values):
            return super().fewest_candidates(values)

    assert norvig.trace(IMPOSSIBLE, solver=Watching).events == norvig.trace(IMPOSSIBLE).events
