"""Timing a solver on a whole list, as one process."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from functools import cached_property

from . import in_memory
from .child import Broken
from .collection import Collection
from .commands import Command, Finished, execute, missing_line, read_answers
from .judging import TIMEOUT, Failure, failures
from .measurement import Speed
from .solvers import Contender, Task

_START_UP_RUNS = 3
_SECONDS_OF_NOISE = 0.02  # by which one start of a process may differ from the next
# A list that is long enough for a fast solver would take a slow one hours, so it gets a sample.
_PILOT_PUZZLES, _LONGEST_RUN = 100, 20.0
_LINES_A_BUFFER = 128  # more answers than fit the 8 KB that a command may hold back
_MORE_PATIENCE = 8  # times as long, for a command that has proved to hold its answers back


class WholeProcess:
    """Times a command from a file of puzzles to a file of answers, with its start-up.

    A command that prints nothing for the time limit is ended. Either it is stuck on a puzzle, or it
    is holding its answers back in a buffer. To tell which, the next puzzles each get a process of
    their own. Then the list is run again: without those that timed out, or else with more patience.
    """

    def __init__(
        self,
        collection: Collection,
        contender: Contender,
        command: Command,
        task: Task,
        sample: int | None,
    ) -> None:
        self.contender, self.command, self.task, self.sample = contender, command, task, sample
        self.collection = collection.sample(sample or len(collection))
        self.failures: dict[int, Failure] = {}
        self.printed = ""
        self._patience = task.timeout  # how long the command may be silent, after its start-up
        self._stuck_on: set[int] = set()  # the puzzles that timed out in a process of their own
        self._answered_alone: set[int] = set()  # the puzzles answered in a process of their own
        self._runs = 0

    def run(self) -> float:
        """Time the list once, and give the rate. A puzzle that times out costs the time limit."""
        if not self._runs:
            self._check_that_it_loads()
            self._shorten()
        self._runs += 1
        rows, finished = self._run_past_stalls()
        if finished.complaint and not finished.lines:
            raise Broken(finished.complaint)
        failed = self._judged(self.collection.take(rows), finished)
        self.failures |= {rows[place]: failure for place, failure in failed.items()}
        self.failures |= dict.fromkeys(self._stuck_on, TIMEOUT)
        self.task.progress(len(self.collection))
        return len(self.collection) / (finished.seconds + len(self._stuck_on) * self.task.timeout)

    def speed(self, rates: Sequence[float]) -> Speed:
        """The median rate of the runs, and the start-up time."""
        return Speed(statistics.median(rates), tuple(rates), start_up=self.start_up)

    @cached_property
    def start_up(self) -> float:
        """The command's time on no puzzles at all; or 0, if it waits for one in vain."""
        times = []
        for _ in range(_START_UP_RUNS):
            finished = execute(self.command, b"", self.task.timeout + 1)
            if finished.was_stopped:
                return 0.0
            times.append(finished.seconds)
        return min(times)

    def _check_that_it_loads(self) -> None:
        """Raise `Broken` for code that cannot be loaded, with a better cause than a status."""
        if not self.contender.shell_command:
            puzzle, printed = list(self.collection.take([0])), list[str]()
            list(in_memory.time_each(self.contender, puzzle, self.task, printed.append))
            self.printed = printed[0] if printed else ""

    def _shorten(self) -> None:
        """If a pilot run shows that the list is too long, take a power of ten of its puzzles."""
        if self.sample or len(self.collection) <= 10 * _PILOT_PUZZLES:
            return
        start_up, pilot = self.start_up, self.collection.sample(_PILOT_PUZZLES).lines()
        seconds = execute(self.command, pilot, _LONGEST_RUN).seconds - start_up
        if seconds < _SECONDS_OF_NOISE + start_up / 2:
            return
        fitting = _LONGEST_RUN * _PILOT_PUZZLES / seconds
        if fitting < len(self.collection):
            size = max(_PILOT_PUZZLES, 10 ** math.floor(math.log10(fitting)))
            self.collection = self.collection.sample(size)

    def _run_past_stalls(self) -> tuple[list[int], Finished]:
        """Run the list until the command gets through it. Give that run, after its rows."""
        while rows := [n for n in range(len(self.collection)) if n not in self._stuck_on]:
            puzzles = self.collection.take(rows).lines()
            finished = execute(self.command, puzzles, self.start_up + self._patience)
            unanswered = rows[len(finished.lines) :]
            if not (finished.was_stopped and unanswered):
                return rows, finished
            if stuck_on := self._try_alone(unanswered):
                self._leave_out(stuck_on)
            elif self._patience < len(self.collection) * self.task.timeout:
                self._patience *= _MORE_PATIENCE
            else:  # it has had the time limit for every puzzle
                return rows, finished
        return [], Finished(0.0, [], False, None)

    def _try_alone(self, unanswered: list[int]) -> list[int]:
        """Give each of the next puzzles a process of its own, and return those that time out."""
        suspects = [row for row in unanswered if row not in self._answered_alone][:_LINES_A_BUFFER]
        stuck_on: list[int] = []
        for row, puzzle in zip(suspects, self.collection.take(suspects), strict=True):
            alone = execute(self.command, f"{puzzle}\n".encode(), self.start_up + self.task.timeout)
            if alone.was_stopped and not alone.lines:
                stuck_on.append(row)
            else:
                self._answered_alone.add(row)
            if len(self._stuck_on) + len(stuck_on) == self.task.most_timeouts:
                break
        return stuck_on

    def _leave_out(self, stuck_on: list[int]) -> None:
        """Run without these puzzles from now on. At the last allowed timeout, the list ends."""
        self._stuck_on.update(stuck_on)
        if len(self._stuck_on) == self.task.most_timeouts and self._runs == 1:
            self.collection = self.collection.take(range(max(self._stuck_on) + 1))

    def _judged(self, puzzles: Collection, finished: Finished) -> dict[int, Failure]:
        """The puzzles of a run that its lines do not solve, by their place in that run."""
        failed: dict[int, Failure] = {}
        no_line = TIMEOUT if finished.was_stopped else missing_line(finished)
        for start, chunk in puzzles.with_offsets():
            lines = finished.lines[start : start + len(chunk)]
            grids, gridless = read_answers(chunk, lines, no_line)
            found = failures(chunk, grids, gridless, "auto", self.task.timeout)
            failed |= {start + row: failure for row, failure in found.items()}
        return failed
