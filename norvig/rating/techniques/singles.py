"""Singles: a group with one candidate left."""

from __future__ import annotations

from collections.abc import Iterator

from ..deduction import Deduction
from ..grid import Grid
from ..numbering import BLOCKS

SINGLES = ("last square", "hidden single", "naked single")


def last_squares(grid: Grid) -> Iterator[Deduction]:
    """A unit has one empty square."""
    for unit in _ones(grid.vacancies, 0, len(grid.vacancies)):
        yield _single(grid, "last square", 1.0, grid.counts.index(1, unit * grid.size))


def hidden_singles(grid: Grid) -> Iterator[Deduction]:
    """A digit has one place in a unit. That is easier to spot in a box than along a line."""
    for group in _ones(grid.counts, 0, grid.numbering.first_square_group):
        value = 1.2 if grid.numbering.kinds[group // grid.size] in BLOCKS else 1.5
        yield _single(grid, "hidden single", value, group)


def naked_singles(grid: Grid) -> Iterator[Deduction]:
    """A square has one candidate."""
    for group in _ones(grid.counts, grid.numbering.first_square_group, len(grid.counts)):
        yield _single(grid, "naked single", 2.3, group)


def _single(grid: Grid, technique: str, value: float, group: int) -> Deduction:
    [candidate] = grid.members(group)
    square, digit = divmod(candidate, grid.size)
    units = [group // grid.size] if group < grid.numbering.first_square_group else []
    return Deduction(technique, value, [square], 1 << digit, units, place=[candidate])


def _ones(counts: bytearray, start: int, stop: int) -> Iterator[int]:
    """Each index from `start` up to `stop` at which the count is 1."""
    while (found := counts.find(1, start, stop)) >= 0:
        yield found
        start = found + 1
