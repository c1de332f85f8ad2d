"""A geometry in numbers, which is how the techniques see it.

square, digit  numbers from 0; squares are in reading order
house          a unit's number: boxes first, then columns, rows and any others
candidate      a digit in a square, as `square * size + digit`
group          candidates of which exactly one is true: the places of a digit in a house,
               numbered `house * size + digit`, or after those the digits of a square
mask           a set of small numbers, as the bits of an integer
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from ..geometry import Geometry

BLOCKS = ("box", "region")
# Ties go to the first find, so ratings depend on these two orders. Both are Sudoku Explainer's.
_SCAN_ORDER = (*BLOCKS, "column", "row", "diagonal", "window", "unit")  # for patterns
_LINK_ORDER = (*BLOCKS, "row", "column", "diagonal", "window", "unit")  # for chains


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
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


def union(masks: Iterable[int]) -> int:
    total = 0
    for mask in masks:
        total |= mask
    return total


class Layout:
    """The tables for one geometry. Get it from `layout_of`, which works them out once."""

    def __init__(self, geometry: Geometry) -> None:
        units, size = geometry.named_units, geometry.size
        self.geometry = geometry
        self.size = size
        self.squares = range(size * size)
        self.house_names = sorted(units, key=lambda name: _SCAN_ORDER.index(name.split()[0]))
        self.kinds = [name.split()[0] for name in self.house_names]
        self.houses = [[geometry.index[s] for s in units[name]] for name in self.house_names]
        self.houses_of = self._houses_of_squares()
        self.house_masks = [mask_of(houses) for houses in self.houses_of]
        self.peers = [self._peers(square) for square in self.squares]

        self.first_square_group = len(self.houses) * size
        self.groups = [
            *([s * size + digit for s in house] for house in self.houses for digit in range(size)),
            *([s * size + digit for digit in range(size)] for s in self.squares),
        ]
        self.group_bits = [self._group_bits(s, d) for s in self.squares for d in range(size)]
        self.groups_of = [[group for group, _ in pairs] for pairs in self.group_bits]
        self.covers = cache(self._covers)

    @cached_property
    def group_masks(self) -> list[int]:
        """Each group as a mask of candidates."""
        return [mask_of(group) for group in self.groups]

    def houses_of_kind(self, kind: str) -> list[int]:
        return [house for house, other in enumerate(self.kinds) if other == kind]

    def squares_at(self, house: int, places: int) -> list[int]:
        """The squares at a mask of places in a house."""
        return [self.houses[house][place] for place in bits(places)]

    def common_houses(self, squares: Iterable[int]) -> int:
        """The mask of the houses that hold all these squares."""
        common = -1
        for square in squares:
            common &= self.house_masks[square]
        return common

    def common_peers(self, squares: Iterable[int]) -> int:
        """The mask of the squares that see all of these."""
        common = -1
        for square in squares:
            common &= self.peers[square]
        return common

    def _covers(self, house: int, places: int) -> tuple[int, ...]:
        """The other houses that hold all these places of a house."""
        return bits(self.common_houses(self.squares_at(house, places)) ^ 1 << house)

    def _houses_of_squares(self) -> list[list[int]]:
        houses_of: list[list[int]] = [[] for _ in self.squares]
        for kind in _LINK_ORDER:
            for house in self.houses_of_kind(kind):
                for square in self.houses[house]:
                    houses_of[square].append(house)
        return houses_of

    def _peers(self, square: int) -> int:
        return mask_of(s for h in self.houses_of[square] for s in self.houses[h] if s != square)

    def _group_bits(self, square: int, digit: int) -> list[tuple[int, int]]:
        """The groups of a candidate, its square's first, each with the candidate's bit there."""
        pairs = [(self.first_square_group + square, 1 << digit)]
        for house in self.houses_of[square]:
            pairs.append((house * self.size + digit, 1 << self.houses[house].index(square)))
        return pairs


layout_of = lru_cache(maxsize=8)(Layout)
