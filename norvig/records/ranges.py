"""A range of clues, ratings or depths, as a caller may give it."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any

Span = tuple[float, float]  # the lowest and the highest
SpanLike = float | Sequence[float]


def span(given: SpanLike, name: str) -> Span:
    """The low and high ends of a number, a pair or a `range`. `name` is for the error message."""
    plain: Any = given.tolist() if hasattr(given, "tolist") else given  # NumPy's numbers and arrays
    ends: list[Any] = list(plain) if isinstance(plain, tuple | list | range) else [plain]
    ends = ends[:1] + ends[-1:] if isinstance(given, range) else ends
    if len(ends) not in (1, 2) or not all(isinstance(end, Real) for end in ends):
        raise ValueError(f"{name} is a number or a pair (low, high), not {given!r}")
    if not ends[0] <= ends[-1]:
        backwards = f"{ends[0]:g} to {ends[-1]:g}"
        raise ValueError(f"the range of {name} runs from low to high, not {backwards}")
    return round(float(ends[0]), 5), round(float(ends[-1]), 5)  # a 32-bit 4.2 is 4.1999998
