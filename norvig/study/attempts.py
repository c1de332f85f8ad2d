"""`attempt`: run a subclass of `Solver` on one puzzle, and check its every step."""

from __future__ import annotations

from typing import NamedTuple

from ..engines.python import solved_cells
from ..puzzle import Puzzle
from ..solver import Solver
from ..timelimit import TimeLimit
from .checker import Checker
from .events import Event
from .reference import ENOUGH, Reference


class Attempt(NamedTuple):
    """What a strategy made of a puzzle. The search stops at its first `fault`, if it has one.

    The `verdict` is one of `Result`'s; or unsound, if there is a fault; or unchecked, if only the
    strategy itself says that there is no solution, or no second one.
    """

    verdict: str
    solution: Puzzle | None  # the first that it found, which keeps the clues and the rules
    guesses: int
    fault: Event | None


def attempt(
    strategy: type[Solver], puzzle: Puzzle, *, first: bool = False, timeout: float | None = None
) -> Attempt:
    """Search for two solutions, or only the `first`. An exception is a fault, and is not raised.

    The trusted engine has `timeout` seconds, and then so has the strategy. The checks make the
    strategy many times slower, so this is no way to time it.
    """
    limit = 1 if first else ENOUGH
    reference = Reference(puzzle, timeout)
    checker = Checker(reference, TimeLimit(timeout))
    try:
        solver = checker.watch(strategy)
        checker.check_answers(solver.search(solver.parse_grid(puzzle)), limit)
        if len(checker.found) == limit:
            verdict = "solved" if first else "multiple"
        elif puzzle.conflicts():
            verdict = "invalid"
        elif reference.timed_out:
            verdict = "unchecked"
        else:
            verdict = "unique" if checker.found else "unsolvable"
    except TimeoutError:
        verdict = "timeout"
    except (Exception, SystemExit) as error:
        checker.report_error(error)
    if checker.fault:
        verdict = "unsound"
    solution = puzzle.with_cells(solved_cells(checker.found[0])) if checker.found else None
    return Attempt(verdict, solution, checker.guess_count, checker.fault)
