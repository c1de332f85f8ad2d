"""The pencil marks of a puzzle in progress, kept by square and by house."""

from __future__ import annotations

import copy
from collections.abc import Iterable

from ..puzzle import Puzzle
from ..timelimit import NO_LIMIT, TimeLimit
from .deduction import Deduction
from .layout import bits, layout_of


class Grid:
    """The candidates that are left. A filled square has none.

    `masks[group]` says which of a group's candidates are left, and `counts[group]` how many.
    `vacancies[house]` counts empty squares. The counts are bytes so that `find` can scan them.
    """

    def __init__(self, puzzle: Puzzle, time_limit: TimeLimit = NO_LIMIT) -> None:
        self.layout = layout = layout_of(puzzle.geometry)
        self.size = layout.size
        self.time_limit = time_limit
        self.workspace: object = None  # where the C keeps its finds from one step to the next
        self.masks = masks = [0] * len(layout.groups)
        for candidate in self._allowed(puzzle):
            for group, bit in layout.group_bits[candidate]:
                masks[group] |= bit
        self.counts = bytearray(map(int.bit_count, masks))
        self.cells = cells = bytearray(puzzle.cells)
        self.vacancies = bytearray([cells[s] for s in house].count(0) for house in layout.houses)

    def _allowed(self, puzzle: Puzzle) -> list[int]:
        """The candidates of the empty squares that no clue rules out."""
        houses_of = self.layout.houses_of
        taken = [0] * len(self.layout.houses)
        for square, clue in enumerate(puzzle.cells):
            if clue:
                for house in houses_of[square]:
                    taken[house] |= 1 << clue - 1
        allowed = []
        for square, digits in enumerate(puzzle.masks()):
            for house in houses_of[square]:
                digits &= ~taken[house]
            for digit in bits(digits):
                allowed.append(square * self.size + digit)
        return allowed

    # Looking

    def is_full(self) -> bool:
        return not any(self.vacancies)

    def marks(self) -> list[int]:
        """The mask of digits for each square."""
        return self.masks[self.layout.first_square_group :]

    def places(self, house: int) -> list[int]:
        """The mask of places in a house for each digit."""
        return self.masks[house * self.size : (house + 1) * self.size]

    def places_by_house(self, digit: int) -> tuple[int, ...]:
        """The mask of a digit's places in each house."""
        return tuple(self.masks[digit : self.layout.first_square_group : self.size])

    def members(self, group: int) -> list[int]:
        """The candidates that are left in a group."""
        candidates = self.layout.groups[group]
        return [candidates[place] for place in bits(self.masks[group])]

    def candidates(self, squares: Iterable[int], digits: int) -> list[int]:
        """The candidates that are left in these squares, for a mask of digits."""
        masks, first = self.masks, self.layout.first_square_group
        return [s * self.size + d for s in squares for d in bits(masks[first + s] & digits)]

    def seen_by_all(self, squares: Iterable[int], digits: int) -> list[int]:
        """The candidates for a mask of digits in the squares that see all of these."""
        return self.candidates(bits(self.layout.common_peers(squares)), digits)

    # Changing

    def apply(self, deduction: Deduction) -> None:
        for candidate in deduction.place:
            self._place(candidate)
        for candidate in deduction.remove:
            self.remove(candidate)

    def without(self, candidates: Iterable[int]) -> Grid:
        """A copy that lacks these candidates."""
        other = copy.copy(self)
        other.masks, other.counts = self.masks.copy(), self.counts.copy()
        other.cells, other.vacancies = self.cells.copy(), self.vacancies.copy()
        for candidate in candidates:
            other.remove(candidate)
        return other

    def _place(self, candidate: int) -> None:
        layout, (square, digit) = self.layout, divmod(candidate, self.size)
        self.cells[square] = digit + 1
        for group in layout.groups_of[candidate]:
            for place in bits(self.masks[group]):
                self.remove(layout.groups[group][place])
        for house in layout.houses_of[square]:
            self.vacancies[house] -= 1

    def remove(self, candidate: int) -> None:
        masks, counts = self.masks, self.counts
        for group, bit in self.layout.group_bits[candidate]:
            masks[group] ^= bit
            counts[group] -= 1
