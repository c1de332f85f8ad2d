"""The time that a solver takes on a whole list, as one process."""

from __future__ import annotations

import math

from .child import Broken
from .collection import Collection
from .commands import Command, Finished, execute, missing_line, read_answers
from .judging import TIMEOUT, Failure, failures
from .solvers import Task

_START_UP_RUNS = 3
_SECONDS_OF_NOISE = 0.02  # by which one start of a process may differ from the next
# A list that is long enough for a fast solver would take a slow one hours, so it gets a sample.
_PILOT_PUZZLES, _LONGEST_RUN = 100, 20.0
_LINES_A_BUFFER = 128  # more answers than fit the 8 KB that a command may hold back
_MORE_PATIENCE = 8  # times as long, for a command that has proved to hold its answers back


class Processes:
    """Call `run` once or more.

    A command that prints nothing for the time limit is ended. It may be stuck, or just holding its
    answers back, so the next puzzles each get a process of their own. Those that run out of time
    there are left out, and the list is run again.
    """

    def __init__(
        self, collection: Collection, command: Command, task: Task, sample: int | None
    ) -> None:
        self.command, self.task, self.may_shorten = command, task, sample is None
        self.collection = collection = collection.sample(sample or len(collection))
        self.failures: dict[int, Failure] = {}
        self.start_up: float | None = None  # its time on no puzzles at all
        self.tried = len(collection)  # fewer, if the first run is given up
        self._patience = task.timeout
        self._late: list[int] = []
        self._cleared: set[int] = set()  # they were answered in time, each by itself

    def run(self) -> float:
        """Puzzles a second. Each that timed out is charged the time limit."""
        if self.start_up is None:
            self.start_up = self._time_start_up()
            if self.may_shorten and len(self.collection) > 10 * _PILOT_PUZZLES:
                self._shorten(self.start_up)
        while True:
            rows = (
                [row for row in range(self.tried) if row not in self._late] if self._late else None
            )
            puzzles = self.collection if rows is None else self.collection.take(rows)
            if not len(puzzles):
                finished = Finished(0.0, [], False, None)
                break
            finished = execute(self.command, puzzles.lines(), self.start_up + self._patience)
            unanswered = (range(self.tried) if rows is None else rows)[len(finished.lines) :]
            if not finished.was_stopped or not unanswered or not self._find_late(unanswered):
                break
        if finished.complaint and not finished.lines:
            raise Broken(finished.complaint)
        failed = self._judged(puzzles, finished)
        self.failures |= {row if rows is None else rows[row]: why for row, why in failed.items()}
        self.failures |= dict.fromkeys(self._late, TIMEOUT)
        self.task.progress(self.tried)
        return self.tried / (finished.seconds + len(self._late) * self.task.timeout)

    def _time_start_up(self) -> float:
        """A command that waits in vain for a puzzle has no start-up time to speak of."""
        times = []
        for _ in range(_START_UP_RUNS):
            finished = execute(self.command, b"", self.task.timeout + 1)
            if finished.was_stopped:
                return 0.0
            times.append(finished.seconds)
        return min(times)

    def _shorten(self, start_up: float) -> None:
        """If a pilot run shows that the list is too long, take a power of ten of its puzzles."""
        pilot = self.collection.sample(_PILOT_PUZZLES).lines()
        seconds = execute(self.command, pilot, _LONGEST_RUN).seconds - start_up
        if seconds < _SECONDS_OF_NOISE + start_up / 2:
            return
        fitting = _LONGEST_RUN * _PILOT_PUZZLES / seconds
        if fitting < len(self.collection):
            size = max(_PILOT_PUZZLES, 10 ** math.floor(math.log10(fitting)))
            self.collection, self.tried = self.collection.sample(size), size

    def _find_late(self, unanswered: range | list[int]) -> bool:
        """Look for the puzzles that held the command up. False if another run would be no use."""
        suspects = [row for row in unanswered if row not in self._cleared][:_LINES_A_BUFFER]
        late_before, patience = len(self._late), (self.start_up or 0) + self.task.timeout
        for row, puzzle in zip(suspects, self.collection.take(suspects), strict=True):
            alone = execute(self.command, f"{puzzle}\n".encode(), patience)
            if alone.was_stopped and not alone.lines:
                self._late.append(row)
            else:
                self._cleared.add(row)
            if len(self._late) == self.task.most_timeouts:
                self.tried = row + 1
                return True
        if len(self._late) > late_before:
            return True
        could_need_longer = self._patience < self.tried * self.task.timeout
        self._patience *= _MORE_PATIENCE
        return could_need_longer

    def _judged(self, puzzles: Collection, finished: Finished) -> dict[int, Failure]:
        failed: dict[int, Failure] = {}
        no_line = TIMEOUT if finished.was_stopped else missing_line(finished)
        for start, chunk in puzzles.with_offsets():
            lines = finished.lines[start : start + len(chunk)]
            grids, gridless = read_answers(chunk, lines, no_line)
            found = failures(chunk, grids, gridless, "auto", self.task.timeout)
            failed |= {start + row: failure for row, failure in found.items()}
        return failed
