"""What unique loops and BUGs have in common.

A deadly pattern would allow two solutions, were it not for extra digits in a few of its squares:
its roof, as players call them. The puzzle has just one solution, so one of those extra candidates
is true. Each function here draws one kind of conclusion from that.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ..deduction import Escape
from ..grid import Grid
from ..numbering import mask_of, union


def roof_of(grid: Grid, extras: list[int]) -> tuple[list[int], int]:
    """The squares of the extra candidates, and the mask of their digits."""
    return sorted({c // grid.size for c in extras}), mask_of(c % grid.size for c in extras)


def one_square_or_digit(grid: Grid, extras: list[int]) -> Iterator[Escape]:
    """Type 1: a lone square keeps only its extras. Type 2: a lone digit leaves the roof's peers."""
    roof, digits = roof_of(grid, extras)
    if len(roof) == 1:
        yield Escape(1, extras, grid.candidates(roof, ~digits))
    elif digits.bit_count() == 1:
        yield Escape(2, extras, grid.seen_by_all(roof, digits))


def naked_sets(
    grid: Grid, extras: list[int], unit: int, n: int, *, extras_may_add: bool
) -> Iterator[Escape]:
    """Type 3: the extras count as one square of a naked set of n.

    Unless `extras_may_add` digits of their own, the other squares must have all n between them.
    """
    marks, (roof, extra_digits) = grid.marks(), roof_of(grid, extras)
    others = [square for square in grid.numbering.units[unit] if square not in roof]
    small = [s for s in others if marks[s] and (marks[s] | extra_digits).bit_count() <= n]
    for partners in combinations(small, n - 1):
        own = union(marks[square] for square in partners)
        digits = own | extra_digits
        if digits.bit_count() == n and (extras_may_add or own == digits):
            victims = grid.candidates([s for s in others if s not in partners], digits)
            yield Escape(3, extras, victims, unit, digits, partners)
