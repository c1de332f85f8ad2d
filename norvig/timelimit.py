"""A time limit that long work can ask about as it goes."""

from __future__ import annotations

import math
import time


class TimeLimit:
    """So many seconds from now. With None, it never runs out."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise ValueError(f"timeout must be a number of seconds, not {seconds!r}")
        self.seconds = math.inf if seconds is None else seconds
        self._end = time.monotonic() + self.seconds

    def check(self) -> None:
        """Raise TimeoutError if the time is up."""
        if time.monotonic() >= self._end:
            raise self.error()

    def left(self) -> float:
        """The seconds that remain, for code that keeps its own clock. Infinite with no limit."""
        return max(0.0, self._end - time.monotonic())

    def error(self) -> TimeoutError:
        return TimeoutError(f"no answer within {self.seconds:g} seconds")


NO_LIMIT = TimeLimit()
