"""The time that a solver takes on each puzzle by itself."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Any

from .. import engines
from ..puzzle import Puzzle
from ..records.results import Verdict, verdict_of
from . import commands, in_memory
from .collection import Collection
from .in_memory import Timed
from .judging import Failure, failures, miscounts
from .solvers import Contender, Task

_SLOWEST_NAMED = 3
_LONGEST_HICCUP = 0.02  # seconds; the scheduler seldom takes the core away for longer
_RETIMINGS = 5


class Singles:
    """Call `run` once or more. A command gets a process for each puzzle; others run in memory."""

    def __init__(self, collection: Collection, contender: Contender, task: Task) -> None:
        self.collection, self.contender, self.task = collection, contender, task
        self.puzzles = list(collection)  # fewer, if the first run is given up
        self.runs: list[list[Timed]] = []
        self.failures: dict[int, Failure] = {}
        self.printed = ""  # the start of what the solver printed, if it did
        self._confirmed: dict[int, float] = {}

    def run(self) -> float:
        """Puzzles a second."""
        timed, lost = [], 0
        for one in self._time(self.puzzles):
            timed.append(one)
            self.task.progress(1)
            lost += one.failure is not None and one.failure.verdict == Verdict.TIMEOUT
            if lost == self.task.most_timeouts and not self.runs:
                del self.puzzles[len(timed) :]
                break
        self.runs.append(timed)
        self.failures = self._judged(timed) | self.failures
        return len(timed) / max(sum(one.seconds for one in timed), 1e-9)

    def seconds(self) -> list[float]:
        """Each puzzle's median."""
        by_puzzle = zip(*([one.seconds for one in run] for run in self.runs), strict=True)
        return [
            self._confirmed.get(n, statistics.median(times)) for n, times in enumerate(by_puzzle)
        ]

    def slowest(self) -> list[dict[str, Any]]:
        seconds = self.seconds()
        rows = nlargest(_SLOWEST_NAMED, range(len(seconds)), key=seconds.__getitem__)
        return [
            {
                "source": self.puzzles[n].source,
                "seconds": seconds[n],
                "puzzle": str(self.puzzles[n]),
            }
            for n in rows
        ]

    def each(self) -> Iterator[dict[str, Any]]:
        rows = zip(self.puzzles, self.runs[0], self.seconds(), strict=True)
        for row, (puzzle, timed, seconds) in enumerate(rows):
            solved = verdict_of(timed.found, self.task.limit) if timed.found else Verdict.SOLVED
            yield {
                "source": puzzle.source,
                "engine": self.contender.name,
                "seconds": seconds,
                "guesses": timed.guesses,
                "verdict": self.failures[row].verdict if row in self.failures else solved,
                "timing": "process" if self.contender.shell_command else "memory",
            }

    def confirm_slowest(self) -> None:
        """Time the suspects again, until those at the top are all confirmed.

        A quick puzzle looks slow if the scheduler took the core away just then. The suspects take
        turns, so that the processor cannot learn one puzzle's branches by heart.
        """
        number = min(max(len(self.puzzles) // 20, 2 * _SLOWEST_NAMED), 200)
        while not self.failures:
            seconds = self.seconds()
            ranked = nlargest(number, range(len(seconds)), key=seconds.__getitem__)
            suspects = [
                n for n in ranked if n not in self._confirmed and seconds[n] < _LONGEST_HICCUP
            ]
            if not set(suspects) & set(ranked[:_SLOWEST_NAMED]):
                return
            turns = [
                list(self._time([self.puzzles[n] for n in suspects])) for _ in range(_RETIMINGS)
            ]
            for n, runs in zip(suspects, zip(*turns, strict=True), strict=True):
                self._confirmed[n] = statistics.median(one.seconds for one in runs)

    def _time(self, puzzles: Sequence[Puzzle]) -> Iterator[Timed]:
        if command := self.contender.shell_command:
            return (commands.time_one(command, puzzle, self.task.timeout) for puzzle in puzzles)
        return in_memory.time_each(self.contender, puzzles, self.task, self.note_print)

    def note_print(self, text: str) -> None:
        self.printed = self.printed or text.strip().partition("\n")[0]

    def _judged(self, timed: list[Timed]) -> dict[int, Failure]:
        failed: dict[int, Failure] = {}
        for start, chunk in self.collection.with_offsets():
            some = timed[start : start + len(chunk)]
            chunk, no_grid = chunk[: len(some)], b"." * chunk.squares
            grids = b"\n".join([*(one.grid or no_grid for one in some), b""])
            gridless = {row: one.failure for row, one in enumerate(some) if one.failure}
            is_trusted = self.contender.solver == engines.resolve("auto", chunk.geometry)
            found = failures(
                chunk, grids, gridless, "python" if is_trusted else "auto", self.task.timeout
            )
            if not self.contender.is_engine and any(one.found for one in some):
                counts = [one.found or 0 for one in some]
                found = miscounts(chunk, counts, self.task.limit, self.task.timeout) | found
            failed |= {start + row: failure for row, failure in found.items()}
        return failed
