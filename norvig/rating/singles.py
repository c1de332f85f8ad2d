"""Singles: a group with one candidate left."""

from __future__ import annotations

from collections.abc import Iterator

from .grid import Grid
from .layout import BLOCKS
from .steps import Step

SINGLES = ("last square", "hidden single", "naked single")


def last_squares(grid: Grid) -> Iterator[Step]:
    """A house has one empty square."""
    for house in _ones(grid.vacancies, 0, len(grid.vacancies)):
        group = grid.counts.index(1, house * grid.size)
        square, digit = placed = grid.names.candidate[grid.members(group)[0]]
        text = f"{square} is all that is left of {grid.names.house[house]}, and takes {digit}"
        yield Step("last square", 1.0, text, (square,), (placed,))


def hidden_singles(grid: Grid) -> Iterator[Step]:
    """A digit has one place in a house. That is easier to spot in a box than along a line."""
    for group in _ones(grid.counts, 0, grid.layout.first_square_group):
        house = group // grid.size
        square, digit = placed = grid.names.candidate[grid.members(group)[0]]
        value = 1.2 if grid.layout.kinds[house] in BLOCKS else 1.5
        text = f"in {grid.names.house[house]}, only {square} can hold {digit}"
        yield Step("hidden single", value, text, (square,), (placed,))


def naked_singles(grid: Grid) -> Iterator[Step]:
    """A square has one candidate."""
    for group in _ones(grid.counts, grid.layout.first_square_group, len(grid.counts)):
        square, digit = placed = grid.names.candidate[grid.members(group)[0]]
        yield Step("naked single", 2.3, f"{square} can hold only {digit}", (square,), (placed,))


def _ones(counts: bytearray, start: int, stop: int) -> Iterator[int]:
    while (found := counts.find(1, start, stop)) >= 0:
        yield found
        start = found + 1
