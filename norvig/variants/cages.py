"""A killer's cages: squares whose digits differ, and add up to a given total."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..errors import ParseError

_LONGEST_TOTAL = 9  # in figures. No cage comes near it, and it fits the C engine's integers


class Cage(NamedTuple):
    """Squares whose digits differ, and add up to the total."""

    total: int
    squares: tuple[str, ...]  # in reading order

    @property
    def name(self) -> str:
        """`the cage of 15 at A1`, after its first square, where a picture shows the total."""
        return f"the cage of {self.total} at {self.squares[0]}"

    def __str__(self) -> str:
        return f"{self.total}:{'+'.join(self.squares)}"


def checked_cages(given: Iterable[Any], index: Mapping[str, int]) -> tuple[Cage, ...]:
    """The cages in reading order, from (total, squares) pairs or a text like `3:A1+A2/4:B1+B2`.

    `index` has each square's place in reading order. A total that no digits can make is allowed
    here: like clues that clash, it is a puzzle with no solution, and gets a verdict.
    """
    if not isinstance(given, Iterable):
        raise ParseError(f"cages are a list of (total, squares), not {given!r}")
    cages = [_cage(pair, index) for pair in (_split(given) if isinstance(given, str) else given)]
    caged = [square for cage in cages for square in cage.squares]
    if len(set(caged)) < len(caged):
        raise ParseError(_overlap(cages))
    return tuple(sorted(cages, key=lambda cage: index[cage.squares[0]]))


def _split(text: str) -> list[tuple[int, list[str]]]:
    pairs = []
    for word in filter(None, text.upper().split("/")):
        total, _, squares = word.partition(":")
        if not (squares and total.isdecimal() and len(total) <= _LONGEST_TOTAL):
            raise ParseError(f"a cage is its total and squares, as in 7:A1+A2, not {word[:40]!r}")
        pairs.append((int(total), squares.split("+")))
    return pairs


def _cage(pair: Any, index: Mapping[str, int]) -> Cage:
    try:
        total, squares = pair
        names = squares.split() if isinstance(squares, str) else list(squares)
    except (TypeError, ValueError):
        example = '(7, ["A1", "A2"])'
        raise ParseError(f"a cage is a pair such as {example}, not {pair!r:.60}") from None
    if type(total) is not int or not 0 <= total < 10**_LONGEST_TOTAL:
        raise ParseError(f"a cage's total is a whole number such as 15, not {total!r:.40}")
    if not names:
        raise ParseError(f"the cage of {total} has no squares")
    try:
        return Cage(total, tuple(sorted(names, key=index.__getitem__)))
    except (KeyError, TypeError):
        stray = next(name for name in names if not isinstance(name, str) or name not in index)
        raise ParseError(
            f"the cage of {total} names {stray!r:.40}, which is not a square: "
            f"they run A1 to {list(index)[-1]}"
        ) from None


def _overlap(cages: list[Cage]) -> str:
    """The message for the first square that is named twice."""
    owners: dict[str, Cage] = {}
    for cage in cages:
        for square in cage.squares:
            if owners.get(square) is cage:
                return f"{cage.name} names {square} twice"
            if square in owners:
                return f"cages overlap: {square} is in {owners[square].name} and in {cage.name}"
            owners[square] = cage
    raise AssertionError("no cages overlap")
