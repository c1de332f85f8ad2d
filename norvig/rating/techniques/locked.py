"""Locked candidates: all the places of a digit in one unit lie within another unit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..deduction import Deduction
from ..grid import Grid
from ..numbering import BLOCKS, Numbering, bits, union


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
        squares, units = _squares(grid, lock.base, lock.digit), (lock.base, lock.cover)
        yield Deduction(technique, value, squares, 1 << lock.digit, units, remove=victims)


def direct_locked_candidates(grid: Grid) -> Iterator[Deduction]:
    """A lock leaves its digit one place in another unit. A player needs no pencil marks for it."""
    for lock in _locks(grid):
        technique, value = ("pointing", 1.7) if _points(grid, lock) else ("claiming", 1.9)
        for unit, square in _singles_left(grid, lock):
            squares, units = _squares(grid, lock.base, lock.digit), (lock.base, lock.cover, unit)
            single = [square * grid.size + lock.digit]
            yield Deduction(f"direct {technique}", value, squares, 1 << lock.digit, units, single)


def _locks(grid: Grid) -> list[Lock]:
    """The locks that would remove something: box to column, box to row, then the reverse."""
    numbering, kinds = grid.numbering, grid.numbering.kinds
    locks = [
        Lock(base, cover, digit)
        for digit in range(grid.size)
        for base, cover in _locked_units(numbering, grid.places_by_unit(digit))
    ]

    def order(lock: Lock) -> tuple[int, int, Lock]:
        return kinds.index(kinds[lock.base]), kinds.index(kinds[lock.cover]), lock

    return sorted(locks, key=order)


@lru_cache(maxsize=256)  # most digits have the same places from one step to the next
def _locked_units(numbering: Numbering, places: tuple[int, ...]) -> list[tuple[int, int]]:
    """The base and cover of each lock of a digit that has these places in each unit."""
    return [
        (base, cover)
        for base, mask in enumerate(places)
        if mask.bit_count() > 1
        for cover in numbering.covers(base, mask)
        if places[cover].bit_count() > mask.bit_count()
    ]


def _singles_left(grid: Grid, lock: Lock) -> Iterator[tuple[int, int]]:
    """The units of the base's kind where the lock leaves its digit one square, and that square."""
    numbering, losers = grid.numbering, _losers(grid, lock)
    crossed = union([numbering.unit_masks[square] for square in losers])
    for unit in bits(crossed):
        if numbering.kinds[unit] != numbering.kinds[lock.base]:
            continue
        squares = _squares(grid, unit, lock.digit)
        left = [square for square in squares if square not in losers]
        if len(left) == 1:
            yield unit, left[0]


def _losers(grid: Grid, lock: Lock) -> list[int]:
    """The squares that the lock takes its digit from."""
    units_of = grid.numbering.units_of
    return [s for s in _squares(grid, lock.cover, lock.digit) if lock.base not in units_of[s]]


def _points(grid: Grid, lock: Lock) -> bool:
    """Whether the lock is called pointing, as its base is a box or region; else it is claiming."""
    return grid.numbering.kinds[lock.base] in BLOCKS


def _squares(grid: Grid, unit: int, digit: int) -> list[int]:
    """The squares of a unit that can still hold the digit."""
    return grid.numbering.squares_at(unit, grid.masks[unit * grid.size + digit])
