"""The names of squares: rows are lettered and columns numbered, so a 9x9 runs from A1 to I9."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"


@cache
def square_index(size: int) -> Mapping[str, int]:
    """Each square's name, and its place in reading order."""
    squares = [f"{row}{column}" for row in LETTERS[:size] for column in range(1, size + 1)]
    return MappingProxyType({square: place for place, square in enumerate(squares)})
