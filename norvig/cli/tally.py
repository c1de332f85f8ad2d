"""What became of the puzzles of one run, as a summary and as an exit status."""

from __future__ import annotations

import time
from collections import Counter

from ..records.results import Verdict
from ..text.english import counted, joined

_FAILURES = (Verdict.INVALID, Verdict.UNSOLVABLE, Verdict.TIMEOUT)


class Tally:
    """Counts the puzzles by their `verdicts`. A command may add words of its own, such as made."""

    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.has_unreadable = False  # a file that cannot be opened is no puzzle, but fails the run
        self._engines: list[str] = []
        self._started = time.perf_counter()

    def add_engine(self, name: str) -> None:
        """Have the summary name this engine."""
        if name not in self._engines:
            self._engines.append(name)

    def total(self) -> int:
        """How many puzzles have been counted so far."""
        return self.verdicts.total()

    def summary(self) -> str:
        """A line such as `6 puzzles: 5 unique, 1 multiple (python engine, 0.31 s)`."""
        counts = ", ".join(f"{n:,} {verdict}" for verdict, n in self.verdicts.most_common() if n)
        seconds = f"{time.perf_counter() - self._started:.2f} s"
        noun = "engines" if len(self._engines) > 1 else "engine"
        engines = f"{joined(self._engines)} {noun}, " if self._engines else ""
        return f"{counted(self.total(), 'puzzle')}: {counts} ({engines}{seconds})"

    def status(self, *other_failures: str) -> int:
        """The exit status: 2 if any input was unreadable, else 1 if any puzzle failed, else 0.

        A puzzle fails if it is invalid, unsolvable or out of time, or has one of `other_failures`.
        """
        if self.has_unreadable:
            return 2
        return int(any(self.verdicts[verdict] for verdict in (*_FAILURES, *other_failures)))
