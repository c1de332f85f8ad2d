"""A time limit that long work can ask about as it goes."""

from __future__ import annotations

import math
import time


class TimeLimit:
    """A limit that runs out the given number of seconds from now, or never if that is None."""

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = checked_seconds(seconds)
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


def checked_seconds(timeout: float | None) -> float:
    """A caller's `timeout`, where None is infinite. Raises ValueError unless it is 0 or more."""
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds, not {timeout!r}")
    return math.inf if timeout is None else timeout


NO_LIMIT = TimeLimit()
