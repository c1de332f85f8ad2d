"""Wings: whichever digit a pivot square takes, one of a few squares must take z."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from .grid import Grid
from .layout import bits, mask_of
from .steps import Step, listed


def xy_wings(grid: Grid) -> Iterator[Step]:
    """A pivot {x,y} sees {x,z} and {y,z}, so one of those two is z."""
    for pivot, pincers, z in _wings(grid, 2):
        if victims := grid.seen_by_all(pincers, z):
            reason = _reason(grid, pivot, pincers, z, holders=pincers)
            yield grid.step("XY-wing", 4.2, reason, [pivot, *pincers], remove=victims)


def xyz_wings(grid: Grid) -> Iterator[Step]:
    """A pivot {x,y,z} sees {x,z} and {y,z}, so one of the three is z."""
    for pivot, pincers, z in _wings(grid, 3):
        squares = [pivot, *pincers]
        if victims := grid.seen_by_all(squares, z):
            reason = _reason(grid, pivot, pincers, z, holders=squares)
            yield grid.step("XYZ-wing", 4.4, reason, squares, remove=victims)


def _wings(grid: Grid, pivot_size: int) -> Iterator[tuple[int, list[int], int]]:
    """(pivot, pincers, mask of z) for the pivots with that many candidates."""
    marks = grid.marks()
    bivalue = mask_of(square for square, digits in enumerate(marks) if digits.bit_count() == 2)
    for pivot, digits in enumerate(marks):
        if digits.bit_count() != pivot_size:
            continue
        for first, second in combinations(bits(grid.layout.peers[pivot] & bivalue), 2):
            z, xy = marks[first] & marks[second], marks[first] ^ marks[second]
            if z and xy and digits & ~z == xy:
                yield pivot, [first, second], z


def _reason(grid: Grid, pivot: int, pincers: list[int], z: int, holders: list[int]) -> str:
    names, marks = grid.names, grid.marks()

    def described(square: int) -> str:
        return f"{names.square[square]} ({names.digits(marks[square], 'or')})"

    pattern = f"{described(pivot)} sees {listed(map(described, pincers))}"
    return f"{pattern}, which puts {names.digits(z)} in {names.squares(holders, 'or')}"
