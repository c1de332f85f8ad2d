"""The readable solver, or any subclass of it, as an engine."""

from __future__ import annotations

from collections.abc import Iterator

from ..geometry import SYMBOLS
from ..puzzle import Puzzle
from ..solver import Solver, Values
from .base import Answer, Engine, tally
from .meters import metered

_VALUES = bytes.maketrans(SYMBOLS.encode(), bytes(range(1, 26)))


class PythonEngine(Engine):
    name = "python"

    def __init__(self, strategy: type[Solver] = Solver) -> None:
        self.strategy = strategy

    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        solver = metered(self.strategy, puzzle.geometry, timeout)
        return tally(_solutions(solver, puzzle), limit, timeout, lambda: solver.guesses)

    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        return _solutions(metered(self.strategy, puzzle.geometry, timeout), puzzle)


def _solutions(solver: Solver, puzzle: Puzzle) -> Iterator[Puzzle]:
    for values in solver.search(solver.parse_grid(puzzle)):
        yield puzzle.with_cells(solved_cells(values))


def solved_cells(values: Values) -> bytes:
    return "".join(values.values()).encode().translate(_VALUES)
