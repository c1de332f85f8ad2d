"""Counting guesses and giving up: subclasses that mix into any `Solver`."""

from __future__ import annotations

import math
import time
from functools import lru_cache

from ..geometry import Geometry, Square
from ..solver import Solver, Values


class OutOfGuesses(Exception):
    """The search used up its budget without an answer."""


class Counting(Solver):
    """Counts its guesses, and raises `OutOfGuesses` past the `budget`."""

    guesses = 0
    budget = math.inf

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        self.guesses += 1
        if self.guesses > self.budget:
            raise OutOfGuesses
        return super().guess(values, square, digit)


class Timed(Solver):
    """Raises `TimeoutError` once `time.monotonic()` passes the `deadline`."""

    deadline = math.inf

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        check(self.deadline)
        return super().guess(values, square, digit)


class Metered(Timed, Counting):
    """Both of them."""


def metered(strategy: type[Solver], geometry: Geometry, timeout: float | None = None) -> Metered:
    """A solver of this class that counts its guesses, and has `timeout` seconds from now."""
    solver = _with_meters(strategy)(geometry)  # type: ignore[arg-type]  # classes do hash
    solver.deadline = deadline(timeout)
    return solver


@lru_cache(maxsize=64)
def _with_meters(strategy: type[Solver]) -> type[Metered]:
    return Metered if strategy is Solver else type(strategy.__name__, (Metered, strategy), {})


def deadline(timeout: float | None) -> float:
    """The reading of `time.monotonic()` at which a time limit that starts now runs out."""
    return math.inf if timeout is None else time.monotonic() + timeout


def check(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError("the time limit ran out")


def left(deadline: float) -> float | None:
    """What remains of a time limit, as a `timeout` to pass on."""
    return None if deadline == math.inf else max(0.0, deadline - time.monotonic())
