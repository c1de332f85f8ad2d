"""The bivalue universal grave (BUG).

If every group had exactly two candidates, then the candidates that one solution leaves out would
be a second solution. So where a few extra candidates are all that keeps a grid from that state,
one of them is true. Like unique loops, this is sound in any geometry and with pencil marks.
"""

from __future__ import annotations

from collections.abc import Iterator

from . import deadly
from .deadly import Escape
from .grid import Grid
from .layout import bits, union
from .scale import raised
from .steps import Step, listed

LARGEST_SET = 6


def bugs(grid: Grid) -> Iterator[Step]:
    names, extras = grid.names, _extras(grid)
    if not extras:
        return
    spare = listed(f"{names.digits(mask)} in {names.square[s]}" for s, mask in extras.items())
    grave = "each empty square would have two candidates, and each digit two places in a unit"
    for escape in _escapes(grid, extras):
        if escape.victims:
            reason = f"without {spare}, {grave}, and no solution could be unique; {escape.reason}"
            value = 5.6 if escape.type == 1 else raised(5.7, escape.tenths)
            yield grid.step(f"BUG type {escape.type}", value, reason, extras, remove=escape.victims)


def _extras(grid: Grid) -> dict[int, int]:
    """The mask of extra digits for each square that has some. Empty unless the grid is a BUG."""
    extras: dict[int, int] = {}
    counts = grid.counts.copy()
    for candidate in sorted(_suspects(grid)):
        square, digit = divmod(candidate, grid.size)
        extras[square] = extras.get(square, 0) | 1 << digit
        for group in grid.layout.groups_of[candidate]:
            counts[group] -= 1
    unsettled = len(counts) - grid.counts.count(0)
    return extras if counts.count(2) == unsettled else {}


def _suspects(grid: Grid) -> set[int]:
    """Where a digit has too many places in a house, and just one is not bivalue: that one."""
    marks, suspects = grid.marks(), set()
    for group in range(grid.layout.first_square_group):
        if grid.counts[group] > 2:
            crowded = [c for c in grid.members(group) if marks[c // grid.size].bit_count() > 2]
            if len(crowded) == 1:
                suspects.add(crowded[0])
    return suspects


def _escapes(grid: Grid, extras: dict[int, int]) -> Iterator[Escape]:
    roof, digits = list(extras), union(extras.values())
    houses = bits(grid.layout.common_houses(roof))
    if len(roof) == 1:
        yield deadly.lone_roof(grid, roof, digits)
    if digits.bit_count() == 1:
        yield deadly.lone_extra(grid, roof, digits)
    if len(roof) == 2 and houses:
        yield from _locked_digits(grid, extras, houses[0])
    for house in houses:
        for n in range(2, LARGEST_SET + 1):
            yield from deadly.naked_extras(grid, roof, digits, house, n, extras_may_add=False)


def _locked_digits(grid: Grid, extras: dict[int, int], house: int) -> Iterator[Escape]:
    """Two squares share one digit besides their extras, so its two places in the house are they."""
    marks = grid.marks()
    first, second = (marks[square] & ~digits for square, digits in extras.items())
    shared = first & second
    if shared.bit_count() == 1:
        victims = [c for s in extras for c in grid.candidates([s], ~(extras[s] | shared))]
        yield deadly.locked_digit(grid, list(extras), bits(shared)[0], house, victims)
