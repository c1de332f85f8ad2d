"""Locked candidates: all the places of a digit in one house lie within another house."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..deduction import Deduction
from ..grid import Grid
from ..layout import BLOCKS, Layout, bits, union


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
    """A lock leaves its digit one place in another house. A player needs no pencil marks for it."""
    for lock in _locks(grid):
        technique, value = ("pointing", 1.7) if _points(grid, lock) else ("claiming", 1.9)
        for house, square in _singles_left(grid, lock):
            squares, houses = _squares(grid, lock.base, lock.digit), (lock.base, lock.cover, house)
            single = [square * grid.size + lock.digit]
            yield Deduction(f"direct {technique}", value, squares, 1 << lock.digit, houses, single)


def _locks(grid: Grid) -> list[Lock]:
    """The locks that would remove something: box to column, box to row, then the reverse."""
    layout, kinds = grid.layout, grid.layout.kinds
    locks = [
        Lock(base, cover, digit)
        for digit in range(grid.size)
        for base, cover in _locked_houses(layout, grid.places_by_house(digit))
    ]
    return sorted(locks, key=lambda k: (kinds.index(kinds[k.base]), kinds.index(kinds[k.cover]), k))


@lru_cache(maxsize=256)  # most digits have the same places from one step to the next
def _locked_houses(layout: Layout, places: tuple[int, ...]) -> list[tuple[int, int]]:
    """The base and cover of each lock of a digit that has these places in each house."""
    return [
        (base, cover)
        for base, mask in enumerate(places)
        if mask.bit_count() > 1
        for cover in layout.covers(base, mask)
        if places[cover].bit_count() > mask.bit_count()
    ]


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
