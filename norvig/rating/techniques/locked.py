"""Locked candidates: all the places of a digit in one house lie within another house."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..deduction import Deduction
from ..grid import Grid
from ..layout import BLOCKS, bits, union


class Lock(NamedTuple):
    """In `base`, the digit fits only squares shared with `cover`. It leaves the rest of `cover`."""

    base: int
    cover: int
    digit: int


def locked_candidates(grid: Grid) -> Iterator[Deduction]:
    """Pointing, from a box along a line; claiming, from a line into a box."""
    for lock in _locks(grid):
        technique, value = ("pointing", 2.6) if _points(grid, lock) else ("claiming", 2.8)
        victims = grid.candidates(_losers(grid, lock), 1 << lock.digit)
        squares, houses = _squares(grid, lock.base, lock.digit), (lock.base, lock.cover)
        yield Deduction(technique, value, squares, 1 << lock.digit, houses, remove=victims)


def direct_locked_candidates(grid: Grid) -> Iterator[Deduction]:
    """A lock leaves its digit one place in a house beside the base. That needs no pencil marks."""
    for lock in _locks(grid):
        technique, value = ("pointing", 1.7) if _points(grid, lock) else ("claiming", 1.9)
        for house, square in _singles_left(grid, lock):
            squares, houses = _squares(grid, lock.base, lock.digit), (lock.base, lock.cover, house)
            single = [square * grid.size + lock.digit]
            yield Deduction(f"direct {technique}", value, squares, 1 << lock.digit, houses, single)


def _locks(grid: Grid) -> list[Lock]:
    """The locks that would remove something: box to column, box to row, then the reverse."""
    size, masks, counts, covers = grid.size, grid.masks, grid.counts, grid.layout.covers
    locks = [
        Lock(group // size, cover, group % size)
        for group, count in enumerate(counts[: grid.layout.first_square_group])
        if count > 1
        for cover in covers(group // size, masks[group])
        if counts[cover * size + group % size] > count
    ]
    kinds = grid.layout.kinds
    return sorted(locks, key=lambda k: (kinds.index(kinds[k.base]), kinds.index(kinds[k.cover]), k))


def _singles_left(grid: Grid, lock: Lock) -> Iterator[tuple[int, int]]:
    """The houses of the base's kind where the lock leaves its digit one square, and that square."""
    layout, losers = grid.layout, _losers(grid, lock)
    crossed = union([layout.house_masks[square] for square in losers])
    for house in bits(crossed):
        if layout.kinds[house] != layout.kinds[lock.base]:
            continue
        squares = _squares(grid, house, lock.digit)
        left = [square for square in squares if square not in losers]
        if len(left) == 1:
            yield house, left[0]


def _losers(grid: Grid, lock: Lock) -> list[int]:
    """The squares that the lock takes its digit from."""
    houses_of = grid.layout.houses_of
    return [s for s in _squares(grid, lock.cover, lock.digit) if lock.base not in houses_of[s]]


def _points(grid: Grid, lock: Lock) -> bool:
    return grid.layout.kinds[lock.base] in BLOCKS


def _squares(grid: Grid, house: int, digit: int) -> list[int]:
    return grid.layout.squares_at(house, grid.masks[house * grid.size + digit])
