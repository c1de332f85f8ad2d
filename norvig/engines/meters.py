"""Counting guesses and giving up: subclasses that mix into any `Solver`."""

from __future__ import annotations

import math
from functools import lru_cache

from ..geometry import Geometry, Square
from ..runtime.timelimit import NO_LIMIT, TimeLimit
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
    """Raises `TimeoutError` at the first guess after its `time_limit`."""

    time_limit = NO_LIMIT

    def guess(self, values: Values, square: Square, digit: str) -> Values | None:
        self.time_limit.check()
        return super().guess(values, square, digit)


class Metered(Timed, Counting):
    """A solver that counts its guesses and obeys a time limit."""


def metered(strategy: type[Solver], geometry: Geometry, timeout: float | None = None) -> Metered:
    """An instance of `strategy` that counts its guesses, and has `timeout` seconds from now."""
    solver = _with_meters(strategy)(geometry)  # type: ignore[arg-type]  # classes do hash
    solver.time_limit = TimeLimit(timeout)
    return solver


@lru_cache(maxsize=64)
def _with_meters(strategy: type[Solver]) -> type[Metered]:
    return Metered if strategy is Solver else type(strategy.__name__, (Metered, strategy), {})
