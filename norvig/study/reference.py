"""The trusted solutions that a user's solver is checked against."""

from __future__ import annotations

from functools import partial
from itertools import islice
from operator import contains

from .. import engines
from ..engines.meters import Timed
from ..geometry import Geometry, Square
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from ..solver import Option, Rule, Solver, Values
from . import shapes
from .watchdog import call_within
from .watching import name_of

ENOUGH = 2  # solutions, to tell a proper puzzle from an improper one


class Reference:
    """Up to two `solutions`, from the best engine at hand. There may be more if it `timed_out`."""

    def __init__(self, puzzle: Puzzle, timeout: float | None) -> None:
        self.puzzle, self.timeout = puzzle, timeout
        self.solutions: list[Values] = []
        self.timed_out = False
        self.own_constraints: list[str] = []  # the names of any that a user's solver adds
        engine = engines.choose("auto", puzzle.geometry)
        try:
            for solution in islice(engine.solutions(puzzle, timeout), ENOUGH):
                self.solutions.append(solution.candidates())
        except TimeoutError:
            self.timed_out = True

    def fitting(self, values: Values) -> list[Values]:
        """The solutions that these candidates still allow."""
        return [solution for solution in self.solutions if _allows(values, solution)]

    def adopt_constraints(self, strategy: Solver | type[Solver]) -> None:
        """Take any constraints that a user's solver adds as rules of the puzzle.

        No engine knows them. So the solutions are now those of the engine's that they accept, and
        then those that the plain `Solver` finds with them.
        """
        rules = own_constraints(shapes.instance(strategy, self.puzzle.geometry))
        if not rules:
            return
        self.own_constraints = list(map(name_of, rules))
        known, self.solutions = self.solutions, []
        try:
            call_within(self.timeout, partial(self._solve_with, rules, known))
        except TimeoutError:
            self.timed_out = True

    def _solve_with(self, rules: list[Rule], known: list[Values]) -> None:
        solver = _Constrained(self.puzzle.geometry, rules, TimeLimit(self.timeout))
        self.solutions += [grid for grid in known if solver.enforce(grid.copy())]
        if len(self.solutions) == ENOUGH or (len(known) < ENOUGH and not self.timed_out):
            return  # there are enough of them, or the engine knew them all
        for grid in solver.search(solver.parse_grid(self.puzzle)):
            if grid not in self.solutions:
                self.solutions.append(grid)
            if len(self.solutions) == ENOUGH:
                break
        self.timed_out = False


def own_constraints(solver: Solver) -> list[Rule]:
    """The constraints that a solver has beyond those of its geometry."""
    usual = Solver.constraints(solver)
    return [rule for rule in shapes.rules("constraints", solver.constraints()) if rule not in usual]


class _Constrained(Timed):
    """The plain `Solver`, with more constraints and a time limit."""

    def __init__(self, geometry: Geometry, rules: list[Rule], time_limit: TimeLimit) -> None:
        super().__init__(geometry)
        self.time_limit = time_limit
        self.further: list[Rule] = [partial(self.call, rule) for rule in rules]

    def constraints(self) -> list[Rule]:
        return [*super().constraints(), *self.further]

    def call(self, rule: Rule, values: Values, square: Square, lost: str) -> list[Option]:
        return shapes.options(name_of(rule), rule(values, square, lost) or [], self.geometry)


def _allows(values: Values, solution: Values) -> bool:
    # This runs several times for each removal, and `map` keeps the loop out of Python.
    candidates = map(values.__getitem__, solution)
    return all(map(contains, candidates, solution.values()))
