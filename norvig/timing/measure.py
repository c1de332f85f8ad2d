"""Timing one engine on one collection."""

from __future__ import annotations

import gc
import math
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..batch import Batch
from ..checking import unsolved
from ..engines.base import Engine
from ..puzzle import Puzzle
from ..results import TIMED_OUT
from .collection import Collection

SAMPLE = 100
KERNEL_SAMPLE = 50_000
# Unless the caller sets a time limit, a hopeless row must still end soon.
DEFAULT_TIMEOUT = {"sat": 20.0}
PYTHON_TIMEOUT = 2.0
MOST_TIMEOUTS = 5


class Settings(NamedTuple):
    first: bool = False
    timeout: float | None = None
    sample: int | None = None
    progress: Callable[[int], object] = lambda puzzles: None


class Lap(NamedTuple):
    source: str
    seconds: float
    guesses: int
    solved: bool
    timed_out: bool


class Measurement(NamedTuple):
    row: dict[str, Any]
    times: list[float]


def measure(collection: Collection, engine: Engine, settings: Settings) -> Measurement:
    in_bulk = engine.name == "native"
    puzzles = collection.sample(settings.sample or (KERNEL_SAMPLE if in_bulk else SAMPLE))
    timeout = settings.timeout or DEFAULT_TIMEOUT.get(engine.name, PYTHON_TIMEOUT)
    with _collector_paused():
        laps = _one_at_a_time(puzzles, engine, settings, timeout)
    times = sorted(lap.seconds for lap in laps)
    solved, timeouts = sum(lap.solved for lap in laps), sum(lap.timed_out for lap in laps)
    rate = len(laps) / sum(times)
    if in_bulk and not timeouts and not any(puzzle.marks for puzzle in puzzles):
        rate, solved_in_bulk = _in_batches(puzzles, engine, settings)
        solved = min(solved, solved_in_bulk)
    slowest = sorted(laps, key=lambda lap: -lap.seconds)[:3]
    row = {
        "collection": collection.name,
        "engine": engine.name,
        "puzzles": len(laps),
        "of": len(collection),
        "solved": solved,
        "timeouts": timeouts,
        "timeout": timeout,
        "rate": rate,
        "mean": statistics.fmean(times),
        "median": statistics.median(times),
        "p99": times[math.ceil(0.99 * len(times)) - 1],
        "max": times[-1],
        "guesses": statistics.fmean(lap.guesses for lap in laps),
        "slowest": [{"source": lap.source, "seconds": lap.seconds} for lap in slowest],
    }
    return Measurement(row, times)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A garbage collection would be charged to whichever puzzle it fell on."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _one_at_a_time(
    puzzles: list[Puzzle], engine: Engine, settings: Settings, timeout: float
) -> list[Lap]:
    limit = 1 if settings.first else 2
    engine.answer(puzzles[0], limit, 0.01)  # so that no puzzle pays for first-use work
    timed, timeouts = [], 0
    for puzzle in puzzles:
        start = time.perf_counter()
        answer = engine.answer(puzzle, limit, timeout)
        timed.append((answer, time.perf_counter() - start))
        settings.progress(1)
        timeouts += answer.found == TIMED_OUT
        if timeouts == MOST_TIMEOUTS and settings.timeout is None:
            break
    solved = _verify(puzzles, [answer.solution for answer, _ in timed])
    return [
        Lap(puzzle.source or f"#{n}", seconds, answer.guesses, good, answer.found == TIMED_OUT)
        for n, (puzzle, (answer, seconds), good) in enumerate(
            zip(puzzles, timed, solved, strict=False), 1
        )
    ]


def _verify(puzzles: list[Puzzle], solutions: list[Puzzle | None]) -> list[bool]:
    pairs = zip(puzzles, solutions, strict=False)
    return [solution is not None and puzzle.is_solved_by(solution) for puzzle, solution in pairs]


def _in_batches(puzzles: list[Puzzle], engine: Engine, settings: Settings) -> tuple[float, int]:
    """Puzzles a second, over enough batches for the clock; and how many came out right."""
    grids, batches, start = Batch.of(puzzles), 0, time.perf_counter()
    while not batches or time.perf_counter() - start < 0.05:
        answers = engine.answer_all(grids, 1 if settings.first else 2, None)
        batches += 1
    rate = batches * len(puzzles) / (time.perf_counter() - start)
    return rate, len(grids) - len(unsolved(grids, answers.solutions))
