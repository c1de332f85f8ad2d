"""Timing a solver that is already loaded, on one puzzle at a time."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..engines.base import Answer, OutOfTime
from ..errors import ParseError, Unavailable
from ..puzzle import Puzzle
from ..records.results import Verdict
from ..solver import Solver
from ..study import attempt, user_code
from ..study.reference import own_constraints
from ..study.shapes import Misuse
from .child import Broken, Ended, OnPrint, isolated
from .judging import NO_SOLUTION, RULED_OUT, TIMEOUT, Failure
from .solvers import Contender, Solve, Task, grid_of, is_strategy

_SECONDS_TO_REPLY = 0.1  # beyond the time limit, for a child on a busy machine
_SECONDS_TO_WARM_UP = 0.01


class Timed(NamedTuple):
    """What came of timing one puzzle alone. For a function, `found` and `guesses` are None."""

    seconds: float
    grid: bytes = b""  # in the symbols of a chunk's cells
    failure: Failure | None = None  # if there is no grid
    found: int | None = None
    guesses: int | None = None
    has_own_constraints: bool = False  # then its solutions need not be those that we count


def time_each(
    contender: Contender, puzzles: Sequence[Puzzle], task: Task, on_print: OnPrint
) -> Iterator[Timed]:
    """Time a solver on each puzzle in turn. Raises `Broken` if it cannot be loaded."""
    limit, timeout = task.limit, task.timeout
    if contender.is_ours:
        try:
            yield from map(_timer(contender, limit, timeout, puzzles[0]), puzzles)
        except Unavailable as error:  # an engine that does not take this geometry
            raise Broken(str(error)) from error
        return
    load = partial(_timer, contender, limit, timeout, None)
    for result in isolated(
        load, puzzles, timeout + _SECONDS_TO_REPLY, on_print, contender.is_in_a_file
    ):
        if not isinstance(result, Ended):
            yield result
        elif result.cause:
            yield Timed(0.0, failure=Failure(Verdict.ERROR, result.cause))
        else:
            yield Timed(timeout, failure=TIMEOUT)


def first_wrong_step(contender: Contender, puzzles: Sequence[Puzzle], timeout: float) -> str | None:
    """Where a user's strategy first goes wrong, when it is watched on these puzzles."""
    # `attempt` gives that long to the trusted engine, to any own constraints, and to the strategy.
    load, seconds = partial(_watcher, contender, timeout), 3 * timeout + _SECONDS_TO_REPLY
    faults = isolated(load, puzzles, seconds, lambda text: None, contender.is_in_a_file)
    for puzzle, fault in zip(puzzles, faults, strict=True):
        if isinstance(fault, str):
            return f"{puzzle.source}: {fault}"
    return None


def _watcher(contender: Contender, timeout: float) -> Callable[[Puzzle], str | None]:
    """Load a solver, and give a function that finds its first wrong step on a puzzle."""
    code = contender.code()

    def fault_on(puzzle: Puzzle) -> str | None:
        fault = attempt(code, puzzle, timeout=timeout).fault if is_strategy(code) else None
        return str(fault) if fault else None

    return fault_on


def _timer(
    contender: Contender, limit: int, timeout: float, warm_up: Puzzle | None
) -> Callable[[Puzzle], Timed]:
    """Load a solver, and give a function that times it on one puzzle.

    Our own solvers get a `warm_up`, so that no puzzle pays for work that is done only once. A
    user's function gets none, as it might remember the answer.
    """
    code = contender.code()
    solve = contender.solve_with(code)
    if warm_up:
        with suppress(TimeoutError):
            solve(warm_up, limit, _SECONDS_TO_WARM_UP)

    def time_one(puzzle: Puzzle) -> Timed:
        timed = _time(solve, limit, timeout, puzzle, contender.is_ours)
        if contender.is_ours or timed.found is None or not _adds_constraints(code, puzzle):
            return timed
        failure = RULED_OUT if timed.failure == NO_SOLUTION else timed.failure
        return timed._replace(failure=failure, has_own_constraints=True)

    return time_one


def _adds_constraints(strategy: type[Solver], puzzle: Puzzle) -> bool:
    """Whether a user's class has constraints of its own, and so solves a different puzzle."""
    try:
        return bool(own_constraints(strategy(puzzle.geometry)))
    except Misuse:  # `first_wrong_step` will report it
        return False


def _time(solve: Solve, limit: int, timeout: float, puzzle: Puzzle, is_ours: bool) -> Timed:
    """Time one call of `solve`. An exception from a user's code is a failure, and is not raised."""
    was_collecting = gc.isenabled()
    gc.disable()  # a collection would be charged to whichever puzzle it fell on
    start = time.perf_counter()
    try:
        returned = solve(puzzle, limit, timeout)
        seconds = time.perf_counter() - start
    except OutOfTime as error:
        return Timed(time.perf_counter() - start, failure=TIMEOUT, guesses=error.guesses)
    except (Exception, SystemExit) as error:
        if is_ours:
            raise
        failure = Failure(Verdict.ERROR, user_code.describe(error))
        return Timed(time.perf_counter() - start, failure=failure)
    finally:
        if was_collecting:
            gc.enable()
    return _read(returned, puzzle, seconds, timeout)


def _read(returned: object, puzzle: Puzzle, seconds: float, timeout: float) -> Timed:
    """What a solver returned after so many seconds, as a grid or a failure."""
    found, guesses = (
        (returned.found, returned.guesses) if type(returned) is Answer else (None, None)
    )
    if seconds > timeout:
        return Timed(seconds, failure=TIMEOUT, guesses=guesses)
    try:
        grid = returned.solution if type(returned) is Answer else grid_of(returned, puzzle)
    except ParseError as error:
        return Timed(seconds, failure=Failure(Verdict.WRONG, error.cause))
    if grid is None:
        return Timed(seconds, b"", NO_SOLUTION, found, guesses)
    return Timed(seconds, grid.text(), None, found, guesses)
