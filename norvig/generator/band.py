"""A range of ratings, as a request gives it."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..rating.scale import Rating


class Band(NamedTuple):
    """The lowest and the highest rating that will do. `Band()` takes any."""

    low: float = 0
    high: float = math.inf

    @property
    def is_any(self) -> bool:
        """Whether there is no need to rate a puzzle at all."""
        return self == Band()

    @property
    def is_open(self) -> bool:
        """Whether it has no upper limit, as in `11+`."""
        return self.high == math.inf

    def admits(self, rating: Rating) -> bool:
        """Whether the rating is in the band. A lower bound will do only for an open one."""
        is_within = rating.value is not None and self.low <= rating.value <= self.high
        return is_within and (self.is_open or not rating.is_bound)

    def is_exceeded_by(self, rating: Rating) -> bool:
        """Whether the rating is higher than the band allows."""
        return (rating.value or 0) > self.high

    def distance_to(self, rating: Rating) -> float:
        """By how much the rating is below the band or above it; 0 if it is within."""
        value = rating.value or 0
        return max(self.low - value, value - self.high, 0)

    def __str__(self) -> str:
        return f"{self.low}+" if self.is_open else f"{self.low}-{self.high}"
