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
from ..study import attempt, user_code
from .child import Broken, Ended, in_child
from .judging import NO_SOLUTION, TIMEOUT, Failure
from .solvers import Contender, Solve, Task, grid_of, is_strategy

_SECONDS_TO_REPLY = 0.1  # beyond the time limit, for a child on a busy machine
_SECONDS_TO_WARM_UP = 0.01

OnPrint = Callable[[str], object]


class Timed(NamedTuple):
    """One puzzle, solved alone. A function neither counts solutions nor guesses."""

    seconds: float
    grid: bytes = b""  # in the symbols of a chunk's cells
    failure: Failure | None = None  # if there is no grid
    found: int | None = None
    guesses: int | None = None


def time_each(
    contender: Contender, puzzles: Sequence[Puzzle], task: Task, on_print: OnPrint
) -> Iterator[Timed]:
    """Raises Broken if the solver cannot be loaded."""
    limit, timeout = task.limit, task.timeout
    if contender.is_ours:
        try:
            yield from map(_timer(contender, limit, timeout, puzzles[0]), puzzles)
        except Unavailable as error:  # an engine that does not take this geometry
            raise Broken(str(error)) from error
        return
    load = partial(_timer, contender, limit, timeout, None)
    for result in in_child(load, puzzles, timeout + _SECONDS_TO_REPLY, on_print):
        if not isinstance(result, Ended):
            yield result
        elif result.cause:
            yield Timed(0.0, failure=Failure("error", result.cause))
        else:
            yield Timed(timeout, failure=TIMEOUT)


def first_wrong_step(contender: Contender, puzzles: Sequence[Puzzle], timeout: float) -> str | None:
    """Where a user's strategy first goes wrong, when it is watched on these puzzles."""
    # The trusted engine has that long, and then so has the strategy.
    seconds = 2 * timeout + _SECONDS_TO_REPLY
    faults = in_child(partial(_watcher, contender, timeout), puzzles, seconds, lambda text: None)
    for puzzle, fault in zip(puzzles, faults, strict=True):
        if isinstance(fault, str):
            return f"{puzzle.source}: {fault}"
    return None


def _watcher(contender: Contender, timeout: float) -> Callable[[Puzzle], str | None]:
    code = contender.code()

    def fault_on(puzzle: Puzzle) -> str | None:
        fault = attempt(code, puzzle, timeout=timeout).fault if is_strategy(code) else None
        return str(fault) if fault else None

    return fault_on


def _timer(
    contender: Contender, limit: int, timeout: float, warm_up: Puzzle | None
) -> Callable[[Puzzle], Timed]:
    """With a `warm_up`, no puzzle pays for first-use work. A user's function might remember it."""
    solve = contender.load()
    if warm_up:
        with suppress(TimeoutError):
            solve(warm_up, limit, _SECONDS_TO_WARM_UP)
    return partial(_time, solve, limit, timeout, is_ours=contender.is_ours)


def _time(solve: Solve, limit: int, timeout: float, puzzle: Puzzle, is_ours: bool) -> Timed:
    was_collecting = gc.isenabled()
    gc.disable()  # a collection would be charged to whichever puzzle it fell on
    start = time.perf_counter()
    try:
        returned = solve(puzzle, limit, timeout)
        seconds = time.perf_counter() - start
    except OutOfTime as error:
        return Timed(time.perf_counter() - start, failure=TIMEOUT, guesses=error.guesses)
    except BaseException as error:  # `sys.exit` too
        if is_ours:
            raise
        return Timed(
            time.perf_counter() - start, failure=Failure("error", user_code.describe(error))
        )
    finally:
        if was_collecting:
            gc.enable()
    return _read(returned, puzzle, seconds, timeout)


def _read(returned: object, puzzle: Puzzle, seconds: float, timeout: float) -> Timed:
    found, guesses = (
        (returned.found, returned.guesses) if type(returned) is Answer else (None, None)
    )
    if seconds > timeout:
        return Timed(seconds, failure=TIMEOUT, guesses=guesses)
    try:
        grid = returned.solution if type(returned) is Answer else grid_of(returned, puzzle)
    except ParseError as error:
        return Timed(seconds, failure=Failure("wrong", error.cause))
    if grid is None:
        return Timed(seconds, b"", NO_SOLUTION, found, guesses)
    return Timed(seconds, grid.text(), None, found, guesses)
