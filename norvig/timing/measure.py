"""Timing one engine on one collection, and checking its answers."""

from __future__ import annotations

import gc
import math
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import nlargest
from typing import Any, NamedTuple

from ..chunk import Chunk
from ..engines.base import Answer, Engine
from ..puzzle import Puzzle
from ..results import TIMED_OUT
from ..verify import unsolved
from .collection import Collection
from .verdicts import SOLVED, first_fault, strategy_of, verdicts

# So many puzzles give steady figures, and take about a second.
SAMPLE = 100
KERNEL_SAMPLE = 50_000
# Unless the caller sets a time limit, a hopeless row must still end soon.
SAT_TIMEOUT = 20.0
PYTHON_TIMEOUT = 2.0
MOST_TIMEOUTS = 5

_SLOWEST_NAMED = 3
_LONGEST_HICCUP = 0.02  # seconds; the scheduler seldom takes the core away for longer
_RETIMINGS = 5
_SECONDS_OF_BATCHES = 0.05  # long beside the clock's steps and the scheduler's


class Settings(NamedTuple):
    first: bool = False
    timeout: float | None = None
    sample: int | None = None
    repeat: int = 1
    progress: Callable[[int], object] = lambda puzzles: None


@dataclass(slots=True)
class PuzzleTime:
    """One puzzle, solved alone. The verdict is "wrong" if its answer did not stand the check."""

    puzzle: Puzzle
    source: str
    seconds: float
    guesses: int
    verdict: str


class RowTimer:
    """One row of the table. Call `run` once or more, and then `row`."""

    def __init__(
        self, collection: Collection, name: str, engine: Engine, settings: Settings
    ) -> None:
        self.collection = collection
        self.name = name
        self.engine = engine
        self.settings = settings
        self.limit = 1 if settings.first or collection.is_random else 2
        usual = SAT_TIMEOUT if engine.name == "sat" else PYTHON_TIMEOUT
        self.timeout = settings.timeout or usual
        self.is_kernel = engine.name == "native"
        sample = KERNEL_SAMPLE if self.is_kernel else SAMPLE
        self.puzzles = collection.sample(
            settings.sample or (len(collection) if collection.is_random else sample)
        )
        self.singles: list[PuzzleTime] = []
        self.runs: list[list[float]] = []  # the seconds of each puzzle, in each run
        self.rates: list[float] = []
        self.is_batched = False

    def run(self) -> None:
        self._time(self.puzzles[0], 0.01)  # so that no puzzle pays for first-use work
        with _collector_paused():
            timed = list(self._one_at_a_time())
        seconds = [seconds for _, seconds in timed]
        self.runs.append(seconds)
        if not self.singles:
            self._check([answer for answer, _ in timed], seconds)
        self.rates.append(self._batch_rate() if self.is_batched else len(seconds) / sum(seconds))

    def _one_at_a_time(self) -> Iterator[tuple[Answer, float]]:
        timeouts = 0
        for puzzle in self.puzzles:
            answer, seconds = self._time(puzzle)
            yield answer, seconds
            self.settings.progress(1)
            timeouts += answer.found == TIMED_OUT
            if timeouts == MOST_TIMEOUTS and self.settings.timeout is None and not self.singles:
                return

    def _time(self, puzzle: Puzzle, timeout: float | None = None) -> tuple[Answer, float]:
        start = time.perf_counter()
        try:
            answer = self.engine.answer(puzzle, self.limit, timeout or self.timeout)
        except Exception:
            if not strategy_of(self.engine):
                raise
            answer = Answer(0, None, 0)  # `first_fault` will run it again, and say what happened
        return answer, time.perf_counter() - start

    def _check(self, answers: list[Answer], seconds: list[float]) -> None:
        """Give each puzzle of the first run its verdict. Later runs take the same puzzles."""
        del self.puzzles[len(answers) :]
        judged = verdicts(self.engine, self.puzzles, answers, self.limit, self.timeout)
        for n, puzzle in enumerate(self.puzzles):
            source = puzzle.source or f"{self.collection.label}#{n + 1}"
            self.singles.append(
                PuzzleTime(puzzle, source, seconds[n], answers[n].guesses, judged[n])
            )
        are_plain = all(puzzle.is_plain for puzzle in self.puzzles)
        self.is_batched = self.is_kernel and are_plain and "timeout" not in judged

    def _batch_rate(self) -> float:
        batch, batches, start = Chunk.of(self.puzzles), 0, time.perf_counter()
        while not batches or time.perf_counter() - start < _SECONDS_OF_BATCHES:
            answers = self.engine.answer_all(batch, self.limit, None)
            batches += 1
        rate = batches * len(batch) / (time.perf_counter() - start)
        for n in unsolved(batch, answers.solutions):
            if self.singles[n].verdict in SOLVED:
                self.singles[n].verdict = "wrong"
        return rate

    def _slowest(self) -> list[PuzzleTime]:
        """Time the suspects again until those at the top are all confirmed.

        A quick puzzle looks slow if the scheduler took the core away just then. The suspects take
        turns, so that the processor cannot learn one puzzle's branches by heart.
        """
        confirmed = {n for n, single in enumerate(self.singles) if single.seconds > _LONGEST_HICCUP}
        number = min(max(len(self.singles) // 20, 2 * _SLOWEST_NAMED), 200)
        while True:
            ranked = nlargest(
                number, range(len(self.singles)), key=lambda n: self.singles[n].seconds
            )
            if confirmed.issuperset(ranked[:_SLOWEST_NAMED]):
                return [self.singles[n] for n in ranked[:_SLOWEST_NAMED]]
            suspects = [n for n in ranked if n not in confirmed]
            with _collector_paused():
                turns = [
                    [self._time(self.puzzles[n])[1] for n in suspects] for _ in range(_RETIMINGS)
                ]
            for n, times in zip(suspects, zip(*turns, strict=True), strict=True):
                self.singles[n].seconds = statistics.median(times)
            confirmed.update(suspects)

    def row(self) -> dict[str, Any]:
        for single, runs in zip(self.singles, zip(*self.runs, strict=True), strict=True):
            single.seconds = statistics.median(runs)
        judged = [(single.source, single.puzzle, single.verdict) for single in self.singles]
        fault = first_fault(self.engine, judged, self.timeout)
        slowest = [] if fault else self._slowest()
        times = sorted(single.seconds for single in self.singles)
        rate = statistics.median(self.rates) if self.is_batched else len(times) / sum(times)
        answered = (*SOLVED, "unsolvable") if self.collection.is_random else SOLVED
        failed = [single for single in self.singles if single.verdict not in answered]
        return {
            "collection": self.collection.name,
            "engine": self.name,
            "puzzles": len(times),
            "of": len(self.collection),
            "solved": len(times) - len(failed),
            "timeouts": sum(single.verdict == "timeout" for single in failed),
            "timeout": self.timeout,
            "rate": 0.0 if fault else rate,
            "mean": statistics.fmean(times),
            "median": statistics.median(times),
            "p99": times[math.ceil(0.99 * len(times)) - 1],
            "max": times[-1],
            "guesses": statistics.fmean(single.guesses for single in self.singles),
            "slowest": [
                {"source": single.source, "seconds": single.seconds, "puzzle": str(single.puzzle)}
                for single in slowest
            ],
            "batched": self.is_batched,
            "runs": len(self.runs),
            "spread": spread(self.rates),
            "unsolved": [{"source": single.source, "verdict": single.verdict} for single in failed],
            "unsound": fault,
        }


def spread(figures: Sequence[float]) -> float | None:
    """Half the distance from the lowest to the highest, as a share of the median."""
    if len(figures) < 2:
        return None
    return (max(figures) - min(figures)) / 2 / statistics.median(figures)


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
