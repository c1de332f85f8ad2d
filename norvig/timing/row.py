"""One row of the table: a solver on a collection."""

from __future__ import annotations

import math
import statistics
import time
from collections import Counter
from functools import cached_property
from typing import Any

from .. import engines, verify
from ..records.chunk import Chunk
from ..records.results import Verdict
from . import in_memory
from .child import Broken
from .collection import Collection
from .judging import Failure
from .processes import Processes
from .singles import Singles
from .solvers import Contender, Settings, Task

# So many puzzles give steady figures one at a time, and take about a second.
SAMPLE, KERNEL_SAMPLE = 100, 50_000
# Unless the caller sets a time limit, a hopeless row must still end soon.
TIMEOUT, SAT_OR_COMMAND_TIMEOUT, MOST_TIMEOUTS = 2.0, 20.0, 5

_FAILURES_LISTED = 100  # more would only swell the JSON
_WATCHED = 100  # puzzles on which a user's class is watched, even if its answers are right
_SECONDS_OF_BATCHES = 0.05  # long beside the clock's steps and the scheduler's
_WRONG = ("wrong", "error", "missing")


class Row:
    """Call `run` once or more, and then `figures`."""

    def __init__(
        self, collection: Collection, contender: Contender, settings: Settings, as_process: bool
    ) -> None:
        self.collection, self.contender, self.sample = collection, contender, settings.sample
        usual = SAT_OR_COMMAND_TIMEOUT if contender.solver in ("sat", None) else TIMEOUT
        self.task = Task(
            limit=1 if settings.first or collection.is_random else 2,
            timeout=settings.timeout or usual,
            most_timeouts=None if settings.timeout else MOST_TIMEOUTS,
            progress=settings.progress,
        )
        self.processes = None
        if as_process and (command := contender.command_line(self.task, settings.jobs)):
            self.processes = Processes(collection, command, self.task, settings.sample)
        self.rates: list[float] = []
        self.is_batched = False
        self.error: str | None = None

    @cached_property
    def singles(self) -> Singles:
        """For a whole process, they are timed only if someone asks: see `timed_singles`."""
        usual = KERNEL_SAMPLE if self.contender.solver == "native" else SAMPLE
        size = self.sample or (len(self.collection) if self.collection.is_random else usual)
        return Singles(self.collection.sample(size), self.contender, self.task)

    def timed_singles(self) -> Singles | None:
        if self.error:
            return None
        if not self.singles.runs:
            self.singles.run()
        self.singles.confirm_slowest()
        return self.singles

    def setup(self) -> dict[str, Any]:
        """What is timed, and how. Two rows can be compared only if they agree in this."""
        return {
            "collection": self.collection.name,
            "engine": self.contender.name,
            "timing": "process" if self.processes else "memory",
            "first": self.task.limit == 1,
            "sample": min(self.sample, len(self.collection)) if self.sample else None,
            "collection_hash": self.collection.hash,
        }

    def run(self) -> None:
        if self.error:
            return
        try:
            if self.processes and not self.rates and not self.contender.shell_command:
                self._check_that_it_loads()
            rate = (self.processes or self.singles).run()
        except Broken as error:
            self.error = str(error)
            return
        is_kernel = self.contender.solver == "native" and not self.processes
        self.is_batched = is_kernel and Verdict.TIMEOUT not in self._verdicts(self.singles.failures)
        self.rates.append(self._batch_rate() if self.is_batched else rate)

    def figures(self) -> dict[str, Any]:
        """Times are in seconds. A figure that was not measured, or would mean nothing, is None."""
        measured = self.processes or self.singles
        tried = self.processes.tried if self.processes else len(self.singles.puzzles)
        failed = {} if self.error else self._without_answers(measured.failures)
        verdicts = self._verdicts(failed)
        wrong = sum(verdicts[verdict] for verdict in _WRONG)
        unsound = None if self.error else self._first_wrong_step(failed)
        listed = sorted(failed)[:_FAILURES_LISTED]
        return {
            "collection": self.collection.name,
            "engine": self.contender.name,
            "puzzles": tried,
            "of": len(self.collection),
            "solved": 0 if self.error else tried - len(failed),
            "timeouts": verdicts[Verdict.TIMEOUT],
            "timeout": self.task.timeout,
            **self._speeds(are_meaningful=not (self.error or unsound or wrong)),
            "wrong": wrong,
            "unsolved": [
                {"source": p.source, "verdict": failed[n].verdict, "cause": failed[n].describe(p)}
                for n, p in zip(listed, measured.collection.take(listed), strict=True)
            ],
            "unsound": unsound,
            "error": self.error,
            "printed": self.singles.printed or None,
        } | self.setup()

    def _speeds(self, are_meaningful: bool) -> dict[str, Any]:
        names = "rate", "mean", "median", "p99", "max", "guesses", "slowest", "spread", "start_up"
        speeds: dict[str, Any] = dict.fromkeys(names) | {"slowest": [], "runs": len(self.rates)}
        if not are_meaningful:
            return speeds
        speeds |= {"rate": statistics.median(self.rates), "spread": spread(self.rates)}
        if self.processes:
            return speeds | {"start_up": self.processes.start_up}
        self.singles.confirm_slowest()
        times = sorted(self.singles.seconds())
        guesses = [one.guesses for one in self.singles.runs[0] if one.guesses is not None]
        return speeds | {
            "rate": speeds["rate"] if self.is_batched else len(times) / sum(times),
            "mean": statistics.fmean(times),
            "median": statistics.median(times),
            "p99": times[math.ceil(0.99 * len(times)) - 1],
            "max": times[-1],
            "guesses": statistics.fmean(guesses) if guesses else None,
            "slowest": self.singles.slowest(),
        }

    def _batch_rate(self) -> float:
        """The kernel works on many puzzles at once, when it is given them."""
        chunk = Chunk.of(self.singles.puzzles)
        if any(part.marks for part in self.singles.collection.chunks):
            return len(chunk) / sum(self.singles.seconds())
        batches, start = 0, time.perf_counter()
        while not batches or time.perf_counter() - start < _SECONDS_OF_BATCHES:
            answers = engines.kernel().answer_all(chunk, self.task.limit, None)
            batches += 1
        rate = batches * len(chunk) / (time.perf_counter() - start)
        for row in verify.unsolved(chunk, answers.solutions):
            self.singles.failures.setdefault(
                row, Failure("wrong", "its answer in a batch is wrong")
            )
        return rate

    def _check_that_it_loads(self) -> None:
        """A whole process would fail too, but could not say why so well."""
        puzzle = self.singles.puzzles[:1]
        list(in_memory.time_each(self.contender, puzzle, self.task, self.singles.note_print))

    def _first_wrong_step(self, failed: dict[int, Failure]) -> str | None:
        """A user's class is watched where it failed, and then on a few puzzles more."""
        if self.contender.is_ours or self.contender.shell_command:
            return None
        rows = sorted(failed, key=lambda row: (failed[row].verdict not in _WRONG, row))[:1]
        collection = (self.processes or self.singles).collection
        others = [row for row in range(min(_WATCHED, len(collection))) if row not in failed]
        others = [row for row in others if self.processes or row < len(self.singles.puzzles)]
        puzzles = [*collection.take(rows), *collection.take(others)]
        return in_memory.first_wrong_step(self.contender, puzzles, self.task.timeout)

    def _without_answers(self, failed: dict[int, Failure]) -> dict[int, Failure]:
        """For a random grid, the proof that it has no solution is an answer."""
        if not self.collection.is_random:
            return failed
        return {row: why for row, why in failed.items() if why.verdict != Verdict.UNSOLVABLE}

    @staticmethod
    def _verdicts(failed: dict[int, Failure]) -> Counter[str]:
        return Counter(failure.verdict for failure in failed.values())


def spread(figures: list[float]) -> float | None:
    """Half the distance from the lowest to the highest, as a share of the median."""
    if len(figures) < 2:
        return None
    return (max(figures) - min(figures)) / 2 / statistics.median(figures)
