import pytest
from samples import HARD, INKALA

from norvig import Geometry
from norvig.engines.meters import OutOfGuesses, metered
from norvig.solver import Solver


class Backwards(Solver):
    calls = 0

    def guess(self, values, square, digit):
        self.calls += 1
        return super().guess(values, square, digit)

    def choose(self, values):
        return super().choose(values)[::-1]


def test_the_meters_mix_into_any_subclass():
    solver = metered(Backwards, Geometry())
    assert len(list(solver.search(solver.parse_grid(HARD)))) == 1
    assert solver.guesses == solver.calls > 0


def test_a_budget_stops_the_search():
    solver = metered(Solver, Geometry())
    solver.budget = 3
    with pytest.raises(OutOfGuesses):
        list(solver.search(solver.parse_grid(INKALA)))


def test_a_time_limit_stops_the_search():
    solver = metered(Solver, Geometry(), timeout=0)
    with pytest.raises(TimeoutError):
        list(solver.search(solver.parse_grid(INKALA)))
