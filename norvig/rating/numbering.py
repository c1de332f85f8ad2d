"""A geometry in numbers, which is how the techniques see it.

square, digit  numbers from 0; squares are in reading order
unit           a number too: boxes first, then columns, rows and any others
candidate      a digit in a square, as `square * size + digit`
group          candidates of which exactly one is true: the places of a digit in a unit,
               numbered `unit * size + digit`, or after those the digits of a square
mask           a set of small numbers, as the bits of an integer
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from ..geometry import Geometry

BLOCKS = ("box", "region")
# Ties go to the first find, so ratings depend on these two orders. Both are Sudoku Explainer's.
# Units of any other kind, such as a variant's, come after these.
_SCAN_ORDER = (*BLOCKS, "column", "row")  # for patterns
_LINK_ORDER = (*BLOCKS, "row", "column")  # for chains


@lru_cache(maxsize=1 << 14)  # every mask of up to 14 digits, in a few megabytes
def bits(mask: int) -> tuple[int, ...]:
    """The numbers in a mask, rising."""
    numbers = []
    while mask:
        lowest = mask & -mask
        numbers.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(numbers)


def mask_of(numbers: Iterable[int]) -> int:
    """The mask that holds these numbers."""
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def union(masks: Iterable[int]) -> int:
    """The mask of the numbers that are in any of these masks."""
    total = 0
    for mask in masks:
        total |= mask
    return total


class Numbering:
    """The tables for one geometry. Get it from `numbering_of`, which works them out once."""

    def __init__(self, geometry: Geometry) -> None:
        named, size = geometry.named_units, geometry.size
        self.geometry = geometry
        self.size = size
        self.squares = range(size * size)
        self.unit_names = sorted(named, key=lambda name: _rank(_kind(name), _SCAN_ORDER))
        self.kinds = [_kind(name) for name in self.unit_names]
        self.units = [[geometry.index[s] for s in named[name]] for name in self.unit_names]
        self.units_of = self._units_of_squares()
        self.unit_masks = [mask_of(units) for units in self.units_of]
        self.peers = [mask_of(geometry.index[p] for p in geometry.peers[s]) for s in geometry.index]
        # The peers that share no unit with a square, such as those a knight's move away.
        self.extra_peers = [self._extra_peers(square) for square in self.squares]
        self.has_extra_peers = any(self.extra_peers)

        self.first_square_group = len(self.units) * size
        self.groups = [
            *([s * size + digit for s in unit] for unit in self.units for digit in range(size)),
            *([s * size + digit for digit in range(size)] for s in self.squares),
        ]
        self.group_bits = [self._group_bits(s, d) for s in self.squares for d in range(size)]
        self.groups_of = [[group for group, _ in pairs] for pairs in self.group_bits]
        self.covers = cache(self._covers)

    @cached_property
    def group_masks(self) -> list[int]:
        """Each group as a mask of candidates."""
        return [mask_of(group) for group in self.groups]

    def units_of_kind(self, kind: str) -> list[int]:
        return [unit for unit, other in enumerate(self.kinds) if other == kind]

    def squares_at(self, unit: int, places: int) -> list[int]:
        """The squares at a mask of places in a unit."""
        return [self.units[unit][place] for place in bits(places)]

    def common_units(self, squares: Iterable[int]) -> int:
        """The mask of the units that hold all these squares."""
        common = -1
        for square in squares:
            common &= self.unit_masks[square]
        return common

    def common_peers(self, squares: Iterable[int]) -> int:
        """The mask of the squares that see all of these."""
        common = -1
        for square in squares:
            common &= self.peers[square]
        return common

    def _covers(self, unit: int, places: int) -> tuple[int, ...]:
        """The other units that hold all these places of a unit."""
        return bits(self.common_units(self.squares_at(unit, places)) ^ 1 << unit)

    def _units_of_squares(self) -> list[list[int]]:
        units_of: list[list[int]] = [[] for _ in self.squares]
        for unit in sorted(range(len(self.units)), key=lambda u: _rank(self.kinds[u], _LINK_ORDER)):
            for square in self.units[unit]:
                units_of[square].append(unit)
        return units_of

    def _extra_peers(self, square: int) -> tuple[int, ...]:
        in_units = mask_of(other for unit in self.units_of[square] for other in self.units[unit])
        return bits(self.peers[square] & ~in_units)

    def _group_bits(self, square: int, digit: int) -> list[tuple[int, int]]:
        """The groups of a candidate, its square's first, each with the candidate's bit there."""
        pairs = [(self.first_square_group + square, 1 << digit)]
        for unit in self.units_of[square]:
            pairs.append((unit * self.size + digit, 1 << self.units[unit].index(square)))
        return pairs


def _kind(unit_name: str) -> str:
    """A unit's name without its letter or number: "row" for "row C"."""
    return unit_name.rpartition(" ")[0]


def _rank(kind: str, order: tuple[str, ...]) -> int:
    return order.index(kind) if kind in order else len(order)


numbering_of = lru_cache(maxsize=8)(Numbering)
