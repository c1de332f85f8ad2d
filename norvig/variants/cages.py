"""A killer's cages: squares whose digits differ, and add up to a given total."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import ParseError
from .squares import square_index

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


def checked_cages(given: Iterable[Any], size: int) -> tuple[Cage, ...]:
    """The cages in reading order, from (total, squares) pairs or a text like `3:A1+A2/4:B1+B2`.

    A total that no digits can make is allowed here: like clues that clash, it is a puzzle with no
    solution, and gets a verdict.
    """
    if isinstance(given, str):
        cages = [_from_word(word, size) for word in given.upper().split("/") if word]
    elif isinstance(given, Iterable):
        cages = [_from_pair(pair, size) for pair in given]
    else:
        raise ParseError(f"cages are a list of (total, squares), not {given!r}")
    caged = [square for cage in cages for square in cage.squares]
    if len(set(caged)) < len(caged):
        raise ParseError(_overlap(cages))
    index = square_index(size)
    return tuple(sorted(cages, key=lambda cage: index[cage.squares[0]]))


def _from_word(word: str, size: int) -> Cage:
    total, _, squares = word.partition(":")
    if not (squares and total.isdecimal() and len(total) <= _LONGEST_TOTAL):
        raise ParseError(f"a cage is its total and squares, as in 7:A1+A2, not {word[:40]!r}")
    return Cage(int(total), _squares_in(squares, size))


@lru_cache(maxsize=4096)  # the same few shapes come up all along a list of killers
def _squares_in(text: str, size: int) -> tuple[str, ...]:
    return _in_order(text.split("+"), size)


def _from_pair(pair: Any, size: int) -> Cage:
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
    return Cage(total, _in_order(names, size))


def _in_order(names: list[Any], size: int) -> tuple[str, ...]:
    index = square_index(size)
    for name in names:
        if not isinstance(name, str) or name not in index:
            squares = f"they run A1 to {list(index)[-1]}"
            raise ParseError(f"a cage names {name!r:.40}, which is not a square: {squares}")
    return tuple(sorted(names, key=index.__getitem__))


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
