"""Timing a solver on each puzzle by itself."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Iterator, Sequence
from heapq import nlargest

from .. import engines, verify
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import Verdict, verdict_of
from . import commands, in_memory
from .collection import Collection
from .in_memory import Timed
from .judging import TIMEOUT, Failure, failures, miscounts
from .measurement import PuzzleTime, SlowPuzzle, Speed, Timing
from .solvers import Contender, Task

_SLOWEST_NAMED = 3
_LONGEST_HICCUP = 0.02  # seconds; the scheduler seldom takes the core away for longer
_RETIMINGS = 5
_SECONDS_OF_BATCHES = 0.05  # long beside the steps of the clock and of the scheduler


class PerPuzzle:
    """Times each puzzle alone. A command gets a process for each; other solvers run in memory."""

    def __init__(self, collection: Collection, contender: Contender, task: Task) -> None:
        self.collection, self.contender, self.task = collection, contender, task
        self.timing: Timing = "process" if contender.shell_command else "memory"
        self.puzzles = list(collection)
        self.runs: list[list[Timed]] = []
        self.failures: dict[int, Failure] = {}
        self.printed = ""
        self._retimed: dict[int, float] = {}  # the seconds that `confirm_slowest` has found

    def run(self) -> float:
        """Time every puzzle once, and give the rate. Too many timeouts end the first run."""
        timed, timeouts = [], 0
        for one in self._time(self.puzzles):
            timed.append(one)
            self.task.progress(1)
            timeouts += one.failure == TIMEOUT
            if timeouts == self.task.most_timeouts and not self.runs:
                self.collection = self.collection.take(range(len(timed)))
                self.puzzles = list(self.collection)
                break
        self.runs.append(timed)
        self.failures = self._judged(timed) | self.failures
        return len(timed) / max(sum(one.seconds for one in timed), 1e-9)

    def speed(self, rates: Sequence[float]) -> Speed:
        """The figures of all the runs, from each puzzle's median time."""
        self.confirm_slowest()
        times = sorted(self.seconds())
        guesses = [one.guesses for one in self.runs[0] if one.guesses is not None]
        return Speed(
            rate=len(times) / max(sum(times), 1e-9),
            rates=tuple(rates),
            mean=statistics.fmean(times),
            median=statistics.median(times),
            p99=times[math.ceil(0.99 * len(times)) - 1],
            max=times[-1],
            guesses=statistics.fmean(guesses) if guesses else None,
            slowest=self.slowest(),
        )

    def seconds(self) -> list[float]:
        """Each puzzle's median time over the runs."""
        by_puzzle = zip(*([one.seconds for one in run] for run in self.runs), strict=True)
        return [self._retimed.get(n, statistics.median(times)) for n, times in enumerate(by_puzzle)]

    def slowest(self) -> tuple[SlowPuzzle, ...]:
        """The few puzzles that took longest, the slowest first."""
        pairs = zip(self.seconds(), self.puzzles, strict=True)
        timed = nlargest(_SLOWEST_NAMED, pairs, key=lambda pair: pair[0])
        return tuple(SlowPuzzle(puzzle.source, seconds, str(puzzle)) for seconds, puzzle in timed)

    def each(self) -> Iterator[PuzzleTime]:
        """Each puzzle's time, guesses and verdict."""
        name, rows = (
            self.contender.name,
            zip(self.puzzles, self.runs[0], self.seconds(), strict=True),
        )
        for row, (puzzle, timed, seconds) in enumerate(rows):
            solved = verdict_of(timed.found, self.task.limit) if timed.found else Verdict.SOLVED
            verdict = self.failures[row].verdict if row in self.failures else solved
            yield PuzzleTime(
                puzzle.source, name, seconds, timed.guesses, verdict, self.timing, str(puzzle)
            )

    def confirm_slowest(self) -> None:
        """Time the slowest puzzles again, until those at the top are known to belong there.

        A quick puzzle looks slow if the scheduler took the core away just then. The suspects take
        turns, so that the processor cannot learn one puzzle's branches by heart.
        """
        number = min(max(len(self.puzzles) // 20, 2 * _SLOWEST_NAMED), 200)
        while not self.failures:
            seconds = self.seconds()
            ranked = nlargest(number, range(len(seconds)), key=seconds.__getitem__)
            suspects = [
                n for n in ranked if n not in self._retimed and seconds[n] < _LONGEST_HICCUP
            ]
            if not set(suspects) & set(ranked[:_SLOWEST_NAMED]):
                return
            turns = list(self._time([self.puzzles[n] for n in suspects] * _RETIMINGS))
            for place, n in enumerate(suspects):
                own_turns = turns[place :: len(suspects)]
                self._retimed[n] = statistics.median(one.seconds for one in own_turns)

    def _time(self, puzzles: Sequence[Puzzle]) -> Iterator[Timed]:
        if command := self.contender.shell_command:
            return (commands.time_one(command, puzzle, self.task.timeout) for puzzle in puzzles)
        return in_memory.time_each(self.contender, puzzles, self.task, self._note_print)

    def _note_print(self, text: str) -> None:
        self.printed = self.printed or text

    def _judged(self, timed: list[Timed]) -> dict[int, Failure]:
        """The puzzles that one run got wrong or left unsolved, by their place."""
        failed: dict[int, Failure] = {}
        for start, chunk in self.collection.with_offsets():
            some, no_grid = timed[start : start + len(chunk)], b"." * chunk.squares
            grids = b"\n".join([*(one.grid or no_grid for one in some), b""])
            gridless = {row: one.failure for row, one in enumerate(some) if one.failure}
            # No engine may be the judge of its own claim that there is no solution.
            is_auto = self.contender.solver == engines.resolve("auto", chunk.geometry)
            judge = "python" if is_auto else "auto"
            found = failures(chunk, grids, gridless, judge, self.task.timeout)
            counts = [0 if one.has_own_constraints else one.found or 0 for one in some]
            if not self.contender.is_engine and any(counts):
                found = miscounts(chunk, counts, self.task.limit, self.task.timeout) | found
            failed |= {start + row: failure for row, failure in found.items()}
        return failed


class InBatches(PerPuzzle):
    """For the classic kernel, whose rate is highest when it is given all the puzzles at once.

    Each puzzle is still timed alone too. If one times out, a batch might never end, so none is run.
    """

    def run(self) -> float:
        """Time every puzzle alone, then all together, and give the rate of the latter."""
        rate = super().run()
        return rate if TIMEOUT in self.failures.values() else self._batch_rate()

    def speed(self, rates: Sequence[float]) -> Speed:
        """The figures of single puzzles, with the median rate of the batches."""
        speed = super().speed(rates)
        if TIMEOUT in self.failures.values():
            return speed
        return speed._replace(rate=statistics.median(rates), is_batched=True)

    def _batch_rate(self) -> float:
        chunk = Chunk.of(self.puzzles)
        batches, start = 0, time.perf_counter()
        while not batches or time.perf_counter() - start < _SECONDS_OF_BATCHES:
            answers = engines.kernel().answer_all(chunk, self.task.limit, None)
            batches += 1
        rate = batches * len(chunk) / (time.perf_counter() - start)
        for row in verify.unsolved(chunk, answers.solutions):
            self.failures.setdefault(row, Failure(Verdict.WRONG, "its answer in a batch is wrong"))
        return rate
