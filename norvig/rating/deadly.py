"""What unique loops and BUGs have in common.

A deadly pattern would allow two solutions, were it not for extra digits in a few of its squares:
its roof. The puzzle has just one solution, so some square of the roof takes an extra digit.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .grid import Grid
from .layout import union


class Escape(NamedTuple):
    """What follows from that. Players number the arguments as types 1 to 4."""

    type: int
    reason: str
    victims: list[int]
    tenths: int = 0  # added to the value


def must_take(grid: Grid, roof: list[int], extras: int) -> str:
    return f"{grid.names.squares(roof, 'or')} must be {grid.names.digits(extras, 'or')}"


def lone_roof(grid: Grid, roof: list[int], extras: int) -> Escape:
    """Type 1: the roof is one square, so it keeps only its extras."""
    return Escape(1, must_take(grid, roof, extras), grid.candidates(roof, ~extras))


def lone_extra(grid: Grid, roof: list[int], extra: int) -> Escape:
    """Type 2: there is one extra digit, so it leaves the squares that see the whole roof."""
    return Escape(2, must_take(grid, roof, extra), grid.seen_by_all(roof, extra))


def naked_extras(
    grid: Grid, roof: list[int], extras: int, house: int, n: int, *, extras_may_add: bool
) -> Iterator[Escape]:
    """Type 3: the extras count as one square of a naked set of n.

    Unless `extras_may_add` digits of their own, the other squares must have all n between them.
    """
    names, marks = grid.names, grid.marks()
    others = [square for square in grid.layout.houses[house] if square not in roof]
    small = [s for s in others if marks[s] and (marks[s] | extras).bit_count() <= n]
    for partners in combinations(small, n - 1):
        own = union(marks[square] for square in partners)
        digits = own | extras
        if digits.bit_count() == n and (extras_may_add or own == digits):
            used = f"uses up {names.digits(digits)} in {names.house[house]}"
            reason = f"{must_take(grid, roof, extras)}, which with {names.squares(partners)} {used}"
            victims = grid.candidates([s for s in others if s not in partners], digits)
            yield Escape(3, reason, victims, tenths=n - 1)


def locked_digit(grid: Grid, roof: list[int], digit: int, house: int, victims: list[int]) -> Escape:
    """Type 4: one of two roof squares must take this digit, so the other takes an extra."""
    names = grid.names
    reason = f"in {names.house[house]}, {names.digit[digit]} must go in {names.squares(roof, 'or')}"
    return Escape(4, reason, victims)
