"""Solving by clause learning, with MiniSat 2.2 from the optional python-sat package."""

from __future__ import annotations

from collections.abc import Iterator

from pysat.solvers import Minisat22

from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from .base import Answer, Engine, tally
from .clauses import Encoding

# MiniSat returns after this many conflicts, so that a time limit or Ctrl-C is noticed.
_SLICE = 2000


class SatEngine(Engine):
    name = "sat"

    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        with Minisat22() as minisat:
            solutions = _solutions(minisat, puzzle, TimeLimit(timeout))
            return tally(solutions, limit, timeout, lambda: minisat.accum_stats()["decisions"])

    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        with Minisat22() as minisat:
            yield from _solutions(minisat, puzzle, TimeLimit(timeout))


def _solutions(minisat: Minisat22, puzzle: Puzzle, time_limit: TimeLimit) -> Iterator[Puzzle]:
    encoding = Encoding(puzzle)
    for clauses in encoding.clauses():
        time_limit.check()
        if not all(clauses):  # an empty clause cannot be satisfied
            return
        for clause in clauses:
            minisat.add_clause(clause)
    while _satisfiable(minisat, time_limit):
        chosen = encoding.chosen(minisat.get_model())
        yield encoding.grid(chosen)
        minisat.add_clause([-variable for variable in chosen])


def _satisfiable(minisat: Minisat22, time_limit: TimeLimit) -> bool:
    outcome = None
    while outcome is None:
        time_limit.check()
        minisat.conf_budget(_SLICE)
        # Expecting an interrupt makes it release the GIL, and leave Ctrl-C to Python.
        outcome = minisat.solve_limited(expect_interrupt=True)
    return bool(outcome)
