"""Wings: whichever digit a pivot square takes, one of a few squares must take z."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ..deduction import Deduction
from ..grid import Grid


def xy_wings(grid: Grid) -> Iterator[Deduction]:
    """A pivot {x,y} sees two pincers, {x,z} and {y,z}, so one of those two is z."""
    for pivot, pincers, z in _wings(grid, 2):
        if victims := grid.seen_by_all(pincers, z):
            yield Deduction("XY-wing", 4.2, [pivot, *pincers], z, remove=victims)


def xyz_wings(grid: Grid) -> Iterator[Deduction]:
    """A pivot {x,y,z} sees {x,z} and {y,z}, so one of the three is z."""
    for pivot, pincers, z in _wings(grid, 3):
        squares = [pivot, *pincers]
        if victims := grid.seen_by_all(squares, z):
            yield Deduction("XYZ-wing", 4.4, squares, z, remove=victims)


def _wings(grid: Grid, pivot_size: int) -> Iterator[tuple[int, list[int], int]]:
    """(pivot, pincers, mask of z) for the pivots with that many candidates."""
    marks = grid.marks()
    bivalue = [square for square, digits in enumerate(marks) if digits.bit_count() == 2]
    for pivot, digits in enumerate(marks):
        if digits.bit_count() != pivot_size:
            continue
        peers, shared = grid.numbering.peers[pivot], pivot_size - 1
        near = [s for s in bivalue if (marks[s] & digits).bit_count() == shared and peers >> s & 1]
        for first, second in combinations(near, 2):
            z, xy = marks[first] & marks[second], marks[first] ^ marks[second]
            if z and xy and digits & ~z == xy:
                yield pivot, [first, second], z
