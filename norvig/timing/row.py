"""One row of the table: a solver is timed on a collection, and its answers are summed up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from ..records.results import Verdict
from . import in_memory
from .child import Broken
from .collection import Collection
from .judging import Failure
from .measurement import Measurement, Setup, Speed, Unsolved
from .per_puzzle import InBatches, PerPuzzle
from .solvers import Contender, Settings, Task
from .whole_process import WholeProcess

# So many puzzles give steady figures one at a time, and take about a second.
SAMPLE, KERNEL_SAMPLE = 100, 50_000
# Unless the caller sets a time limit, a hopeless row must still end soon.
TIMEOUT, SAT_OR_COMMAND_TIMEOUT, MOST_TIMEOUTS = 2.0, 20.0, 5

_FAILURES_LISTED = 100  # more would only swell the JSON
_WATCHED = 100  # puzzles on which a user's class is watched, even if its answers are right
_WRONG = (Verdict.WRONG, Verdict.ERROR, Verdict.MISSING)


class Timer(Protocol):
    """A way to time a solver: `PerPuzzle`, `InBatches` or `WholeProcess`."""

    collection: Collection  # the puzzles that it times; it may drop some in its first run
    failures: dict[int, Failure]  # by their place in `collection`
    printed: str  # the start of what the solver printed, if it did

    def run(self) -> float:
        """Time the puzzles once, check the answers, and give the rate. It may raise `Broken`."""

    def speed(self, rates: Sequence[float]) -> Speed:
        """The figures of all the runs so far, which had these rates."""


class Row:
    """A solver on a collection. Call `run` once or more, and then `measurement`."""

    def __init__(
        self, collection: Collection, contender: Contender, settings: Settings, as_process: bool
    ) -> None:
        self.collection, self.contender, self.settings = collection, contender, settings
        usual = SAT_OR_COMMAND_TIMEOUT if contender.solver in ("sat", None) else TIMEOUT
        self.task = Task(
            limit=1 if settings.first or collection.is_random else 2,
            timeout=settings.timeout or usual,
            most_timeouts=None if settings.timeout else MOST_TIMEOUTS,
            progress=settings.progress,
        )
        command = contender.command_line(self.task, settings.jobs) if as_process else None
        self.timer: Timer = (
            WholeProcess(collection, contender, command, self.task, settings.sample)
            if command
            else self._per_puzzle
        )
        self.setup = Setup(
            collection.name,
            contender.name,
            timing="process" if command else "memory",
            first=self.task.limit == 1,
            sample=min(settings.sample, len(collection)) if settings.sample else None,
            collection_hash=collection.hash,
            is_yardstick=contender.is_yardstick,
        )
        self.rates: list[float] = []
        self.error: str | None = None  # why the solver could not be run at all

    @cached_property
    def _per_puzzle(self) -> PerPuzzle:
        whole = self.collection
        is_kernel = self.contender.solver == "native" and whole.is_classic
        size = len(whole) if whole.is_random else KERNEL_SAMPLE if is_kernel else SAMPLE
        timer = InBatches if is_kernel else PerPuzzle
        return timer(whole.sample(self.settings.sample or size), self.contender, self.task)

    def per_puzzle(self) -> PerPuzzle:
        """The time of each puzzle alone. For a whole process, they are taken now, on request."""
        if not self._per_puzzle.runs:
            self._per_puzzle.run()
        self._per_puzzle.confirm_slowest()
        return self._per_puzzle

    def run(self) -> None:
        """Time the solver once more, unless it has proved to be broken."""
        if self.error is None:
            try:
                self.rates.append(self.timer.run())
            except Broken as error:
                self.error = str(error)

    def measurement(self) -> Measurement:
        """The figures of all the runs. A solver that went wrong gets no speed."""
        tried = len(self.timer.collection)
        counts = tried, len(self.collection), self.task.timeout, len(self.rates)
        common = Measurement(
            self.setup,
            *counts,
            printed=self.timer.printed or None,
            is_random=self.collection.is_random,
        )
        if self.error is not None:
            return replace(common, error=self.error)
        failed = self._failures()
        verdicts = Counter(failure.verdict for failure in failed.values())
        wrong, unsound = sum(map(verdicts.__getitem__, _WRONG)), self._first_wrong_step(failed)
        speed = None if wrong or unsound else self.timer.speed(self.rates)
        # A function or a command is only asked for one solution, and counts no guesses.
        is_a_search = self.contender.is_ours or bool(speed and speed.guesses is not None)
        return replace(
            common,
            solved=tried - len(failed),
            timeouts=verdicts[Verdict.TIMEOUT],
            wrong=wrong,
            speed=speed,
            unsolved=self._listed(failed),
            unsound=unsound,
            proves_uniqueness=is_a_search and not self.setup.first,
        )

    def _failures(self) -> dict[int, Failure]:
        """The puzzles with no right answer. For a random grid, "no solution" can be right."""
        excused = Verdict.UNSOLVABLE if self.collection.is_random else None
        return {row: why for row, why in self.timer.failures.items() if why.verdict != excused}

    def _listed(self, failed: dict[int, Failure]) -> tuple[Unsolved, ...]:
        rows = sorted(failed)[:_FAILURES_LISTED]
        return tuple(
            Unsolved(puzzle.source, failed[row].verdict, failed[row].describe(puzzle), str(puzzle))
            for row, puzzle in zip(rows, self.timer.collection.take(rows), strict=True)
        )

    def _first_wrong_step(self, failed: dict[int, Failure]) -> str | None:
        """Where a user's class goes wrong. It is watched where it failed, and on a few more."""
        if self.contender.is_ours or self.contender.shell_command:
            return None
        timed = self.timer.collection
        worst = sorted(failed, key=lambda row: (failed[row].verdict not in _WRONG, row))[:1]
        others = [row for row in range(min(_WATCHED, len(timed))) if row not in failed]
        puzzles = [*timed.take(worst), *timed.take(others)]
        return in_memory.first_wrong_step(self.contender, puzzles, self.task.timeout)
