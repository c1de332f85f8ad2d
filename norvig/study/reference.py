"""The trusted solutions that a user's solver is checked against."""

from __future__ import annotations

from itertools import islice
from operator import contains

from .. import engines
from ..puzzle import Puzzle
from ..solver import Values

ENOUGH = 2  # solutions, to tell a proper puzzle from an improper one


class Reference:
    """Up to two `solutions`, from the best engine at hand. There may be more if it `timed_out`."""

    def __init__(self, puzzle: Puzzle, timeout: float | None) -> None:
        self.puzzle = puzzle
        self.solutions: list[Values] = []
        self.timed_out = False
        engine = engines.choose("auto", puzzle.geometry)
        try:
            for solution in islice(engine.solutions(puzzle, timeout), ENOUGH):
                self.solutions.append(solution.candidates())
        except TimeoutError:
            self.timed_out = True

    def fitting(self, values: Values) -> list[Values]:
        """The solutions that these candidates still allow."""
        return [solution for solution in self.solutions if _allows(values, solution)]


def _allows(values: Values, solution: Values) -> bool:
    # This runs several times for each removal, and `map` keeps the loop out of Python.
    candidates = map(values.__getitem__, solution)
    return all(map(contains, candidates, solution.values()))
