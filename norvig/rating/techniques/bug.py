"""The bivalue universal grave (BUG).

If every group had exactly two candidates, then the candidates that one solution leaves out would
be a second solution. So where a few extra candidates are all that keeps a grid from that state,
one of them is true. Like unique loops, this is sound with any units and with pencil marks, and is
off where peers need not share a unit.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..deduction import Deduction, Escape
from ..grid import Grid
from ..numbering import bits, mask_of
from ..scale import raised
from . import deadly

LARGEST_SET = 6  # the scale's highest BUG is 6.2, which is a set of six

TECHNIQUES = {
    "BUG type 1": (5.6, 5.6),
    "BUG type 2": (5.7, 5.7),
    "BUG type 3": (5.8, 6.2),
    "BUG type 4": (5.7, 5.7),
}


def bugs(grid: Grid) -> Iterator[Deduction]:
    """The deductions from a BUG, if the grid is only a few extra candidates away from one."""
    if grid.numbering.has_extra_peers:
        return
    extras = _extras(grid)
    if not extras or not _is_grave_without(grid, extras):
        return
    roof, _ = deadly.roof_of(grid, extras)
    for escape in _escapes(grid, roof, extras):
        if victims := escape.victims:
            value = 5.6 if escape.type == 1 else raised(5.7, len(escape.partners))
            yield Deduction(f"BUG type {escape.type}", value, roof, remove=victims, escape=escape)


def _is_grave_without(grid: Grid, extras: list[int]) -> bool:
    """Whether every group that has candidates has just two besides these."""
    counts = grid.counts.copy()
    for candidate in extras:
        for group in grid.numbering.groups_of[candidate]:
            counts[group] -= 1
    return counts.count(2) == len(counts) - grid.counts.count(0)


def _extras(grid: Grid) -> list[int]:
    """The candidates that keep the grid from having two in every square, or none if unclear."""
    marks, extras = grid.marks(), []
    for square, digits in enumerate(marks):
        if digits.bit_count() > 2:
            own = [c for c in grid.candidates([square], digits) if _looks_extra(grid, marks, c)]
            if len(own) != digits.bit_count() - 2:
                return []
            extras += own
    return extras


def _looks_extra(grid: Grid, marks: list[int], candidate: int) -> bool:
    """Whether its digit has two or more other places in some unit, all in bivalue squares."""
    for group in grid.numbering.groups_of[candidate][1:]:
        others = [c // grid.size for c in grid.members(group) if c != candidate]
        if len(others) >= 2 and all(marks[square].bit_count() <= 2 for square in others):
            return True
    return False


def _escapes(grid: Grid, roof: list[int], extras: list[int]) -> Iterator[Escape]:
    units = bits(grid.numbering.common_units(roof))
    yield from deadly.one_square_or_digit(grid, extras)
    if len(roof) == 2 and units:
        yield from _locked_digits(grid, roof, extras, units[0])
    for unit in units:
        for n in range(2, LARGEST_SET + 1):
            yield from deadly.naked_sets(grid, extras, unit, n, extras_may_add=False)


def _locked_digits(grid: Grid, roof: list[int], extras: list[int], unit: int) -> Iterator[Escape]:
    """Type 4: besides their extras, two squares share one digit. It must go in one of them."""
    ordinary = [c for c in grid.candidates(roof, -1) if c not in extras]
    first, second = ({c % grid.size for c in ordinary if c // grid.size == s} for s in roof)
    if len(shared := first & second) == 1:
        victims = [c for c in ordinary if c % grid.size not in shared]
        yield Escape(4, extras, victims, unit, mask_of(shared))
