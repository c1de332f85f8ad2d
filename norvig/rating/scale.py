"""The numbers of the Sudoku Explainer 1.2.1 scale, and the levels that they fall into."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from ..records.results import Verdict

LEVELS: dict[str, tuple[float, float]] = {
    "easy": (1.0, 1.5),
    "medium": (1.6, 2.5),
    "tricky": (2.6, 4.9),
    "hard": (5.0, 7.9),
    "fiendish": (8.0, 8.9),
    "extreme": (9.0, math.inf),
}

# The values that a rating can take. No known puzzle is rated above 11.9.
VALUES: tuple[float, ...] = (
    *(1.0, 1.2, 1.5, 1.7, 1.9, 2.0, 2.3, 2.5, 2.6, 2.8, 3.0, 3.2, 3.4, 3.6, 3.8, 4.0, 4.2),
    *(tenths / 10 for tenths in range(44, 120) if tenths not in (55, 63, 64)),
)

BEYOND_THE_LADDER = 9.0  # the least that any technique above dynamic chains is worth
BEYOND_NESTED_CHAINS = 11.0  # the base of chains nested twice, which no known 9x9 needs


@dataclass(frozen=True, order=True)
class Rating:
    """How hard a puzzle is: the `value` of its hardest step, and that step's `technique`.

    If `is_bound`, the true rating is `value` or more. A puzzle without exactly one solution has
    only its `verdict`.

    `ed` is the value of the first step, and `ep` the highest value up to the first digit placed.
    Each is None if the rater did not get that far. They do not count when ratings are compared.
    """

    value: float | None = None
    is_bound: bool = False
    technique: str | None = None
    verdict: Verdict = Verdict.UNIQUE
    ep: float | None = field(default=None, compare=False)
    ed: float | None = field(default=None, compare=False)

    @property
    def level(self) -> str | None:
        if self.value is None:
            return None
        return next(level for level, (_, highest) in LEVELS.items() if self.value <= highest)

    def __str__(self) -> str:
        if self.value is None:
            return self.verdict
        return f"{self.value:.1f}{'+' if self.is_bound else ''}"


def raised(base: float, tenths: int) -> float:
    """The value that many tenths above `base`, free of rounding error."""
    return round(base + tenths / 10, 1)


def chain_value(base: float, length: int) -> float:
    """The value of a chain of so many nodes, for a technique with this base value."""
    return raised(base, length_tenths(length))


def length_tenths(length: int) -> int:
    """A chain gains a tenth each time its length, less two, passes one of 4, 6, 8, 12, 16, 24..."""
    tenths, limit = 0, 4
    while length - 2 > limit:
        limit = limit * 4 // 3 if tenths % 2 else limit * 3 // 2
        tenths += 1
    return tenths
