"""`attempt`: run a subclass of `Solver` on one puzzle, and check its every step."""

from __future__ import annotations

from typing import NamedTuple

from ..engines.python import solved_cells
from ..puzzle import Puzzle
from ..records.results import Verdict
from ..runtime.timelimit import TimeLimit
from ..solver import Solver
from .answers import check_answers
from .checker import Checker
from .events import Event
from .reference import ENOUGH, Reference
from .watchdog import call_within


class Attempt(NamedTuple):
    """What a strategy made of a puzzle. The search stops at its first `fault`, if it has one.

    The `verdict` is one of `Result`'s; or unsound, if there is a fault; or unchecked, if only the
    strategy itself says that there is no solution, or no second one.
    """

    verdict: Verdict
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
    checker = Checker(reference)

    def search() -> None:
        solver = checker.watch(strategy, TimeLimit(timeout))
        check_answers(checker, solver.search(solver.parse_grid(puzzle)), limit)

    try:
        reference.adopt_constraints(strategy)
        call_within(timeout, search)
        if len(checker.found) == limit:
            verdict = Verdict.SOLVED if first else Verdict.MULTIPLE
        elif puzzle.conflicts():
            verdict = Verdict.INVALID
        elif reference.timed_out:
            verdict = Verdict.UNCHECKED
        else:
            verdict = Verdict.UNIQUE if checker.found else Verdict.UNSOLVABLE
    except TimeoutError:
        verdict = Verdict.TIMEOUT
    except (Exception, SystemExit) as error:
        checker.report_error(error)
    if checker.fault:
        verdict = Verdict.UNSOUND
    solution = puzzle.with_cells(solved_cells(checker.found[0])) if checker.found else None
    return Attempt(verdict, solution, checker.guess_count, checker.fault)
