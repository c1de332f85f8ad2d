"""`blame`: find the first step at which a strategy goes wrong, and say it."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice

from .. import engines
from ..puzzle import Puzzle
from ..solver import Solver, Values
from ..timelimit import TimeLimit
from .checker import Checker
from .referee import Blame, Halt, Referee
from .user_code import describe

__all__ = ["Blame", "blame"]

# Two solutions tell a proper puzzle from an improper one, and are all that `bench` asks for.
ENOUGH = 2


def blame(strategy: type[Solver], puzzle: Puzzle, *, timeout: float | None = None) -> Blame | None:
    """The strategy's first fault in a search for two solutions, or None if none shows in time.

    An exception in the strategy is such a fault, and is described by the user's own line.
    """
    referee = Referee(puzzle, trusted_solutions(puzzle, timeout), halt_at_fault=True)
    try:
        solver = Checker.watching(strategy, referee)
        solver.time_limit = TimeLimit(timeout)
        for values in islice(solver.search(solver.parse_grid(puzzle)), ENOUGH):
            referee.check_solution(values)
        if len(referee.found) < ENOUGH:
            referee.check_none_missed()
    except (Halt, TimeoutError):
        pass
    except Exception as error:
        return Blame(describe(error))
    return referee.blame


def trusted_solutions(puzzle: Puzzle, timeout: float | None) -> list[Values]:
    """Up to two solutions, from the best engine at hand; fewer if time runs out."""
    found = []
    with suppress(TimeoutError):
        solutions = engines.choose("auto", puzzle.geometry).solutions(puzzle, timeout)
        for solution in islice(solutions, ENOUGH):
            found.append(solution.candidates())
    return found
