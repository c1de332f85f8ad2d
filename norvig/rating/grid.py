"""The pencil marks of a puzzle in progress, kept by square and by unit."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence

from ..puzzle import Puzzle
from ..runtime.timelimit import NO_LIMIT, TimeLimit
from ..text.alphabets import Alphabet
from .deduction import Deduction
from .numbering import bits, mask_of, numbering_of


class Grid:
    """The candidates that are left. A filled square has none.

    `masks[group]` says which of a group's candidates are left, and `counts[group]` how many.
    `vacancies[unit]` counts empty squares. The counts are bytes so that `find` can scan them.
    """

    def __init__(self, puzzle: Puzzle, time_limit: TimeLimit = NO_LIMIT) -> None:
        self.numbering = numbering = numbering_of(puzzle.geometry)
        self.size = numbering.size
        self.time_limit = time_limit
        self.workspace: object = None  # where the C keeps its finds from one step to the next
        self.masks = masks = [0] * len(numbering.groups)
        for candidate in self._allowed(puzzle):
            for group, bit in numbering.group_bits[candidate]:
                masks[group] |= bit
        self.counts = bytearray(map(int.bit_count, masks))
        self.cells = cells = bytearray(puzzle.cells)
        self.vacancies = bytearray([cells[s] for s in unit].count(0) for unit in numbering.units)

    def _allowed(self, puzzle: Puzzle) -> list[int]:
        """The candidates of the empty squares that no clue rules out."""
        allowed, seen = [], self._digits_seen(puzzle.cells)
        for square, digits in enumerate(puzzle.masks()):
            for digit in bits(digits & ~seen[square]):
                allowed.append(square * self.size + digit)
        return allowed

    def _digits_seen(self, cells: Sequence[int]) -> list[int]:
        """For each square, the mask of the digits that are placed in it or in its peers."""
        units_of = self.numbering.units_of
        placed = [0] * len(self.numbering.units)
        for square, digit in enumerate(cells):
            if digit:
                for unit in units_of[square]:
                    placed[unit] |= 1 << digit - 1
        seen = [0] * len(cells)
        for square, units in enumerate(units_of):
            for unit in units:
                seen[square] |= placed[unit]
        for square, peers in enumerate(self.numbering.extra_peers):
            if peers:
                seen[square] |= mask_of(cells[peer] - 1 for peer in peers if cells[peer])
        return seen

    # Looking

    def is_full(self) -> bool:
        return not any(self.vacancies)

    def marks(self) -> list[int]:
        """Each square's candidates, as a mask of digits."""
        return self.masks[self.numbering.first_square_group :]

    def places(self, unit: int) -> list[int]:
        """For each digit, the mask of the places that it has left in this unit."""
        return self.masks[unit * self.size : (unit + 1) * self.size]

    def places_by_unit(self, digit: int) -> tuple[int, ...]:
        """For each unit, the mask of the places that this digit has left in it."""
        return tuple(self.masks[digit : self.numbering.first_square_group : self.size])

    def members(self, group: int) -> list[int]:
        """The candidates that are left in a group."""
        candidates = self.numbering.groups[group]
        return [candidates[place] for place in bits(self.masks[group])]

    def candidates(self, squares: Iterable[int], digits: int) -> list[int]:
        """The candidates that are left in these squares, for a mask of digits."""
        masks, first = self.masks, self.numbering.first_square_group
        return [s * self.size + d for s in squares for d in bits(masks[first + s] & digits)]

    def seen_by_all(self, squares: Iterable[int], digits: int) -> list[int]:
        """The candidates for a mask of digits, in the squares that are peers of all these."""
        return self.candidates(bits(self.numbering.common_peers(squares)), digits)

    def extra_rivals(self, candidate: int) -> list[int]:
        """The candidates for the same digit in the peers that share no unit with its square."""
        square, digit = divmod(candidate, self.size)
        return self.candidates(self.numbering.extra_peers[square], 1 << digit)

    def as_puzzle(self, alphabet: Alphabet | None) -> Puzzle:
        """This position as a puzzle. It has pencil marks only if its digits alone say too little.

        A reader takes a lone pencil mark for a placed digit, which would skip the step that places
        it. So an unfilled square with one candidate also lists the digits of its peers, which are
        ruled out again on reading.
        """
        geometry, anything = self.numbering.geometry, (1 << self.size) - 1
        masks, needs_marks = [], False
        squares = zip(self.cells, self.marks(), self._digits_seen(self.cells), strict=True)
        for digit, candidates, seen in squares:
            if digit:
                masks.append(1 << digit - 1)
            else:
                masks.append(candidates | seen if candidates.bit_count() == 1 else candidates)
                needs_marks |= candidates | seen != anything
        if needs_marks:
            return Puzzle.from_marks(masks, geometry, alphabet)
        return Puzzle(bytes(self.cells), geometry, None, alphabet)

    # Changing

    def apply(self, deduction: Deduction) -> None:
        """Place and remove what the deduction says, in this grid."""
        for candidate in deduction.place:
            self._place(candidate)
        for candidate in deduction.remove:
            self.remove(candidate)

    def after(self, deduction: Deduction) -> Grid:
        """A copy in which the deduction has been applied."""
        other = self.without(())
        other.apply(deduction)
        return other

    def without(self, candidates: Iterable[int]) -> Grid:
        """A copy that lacks these candidates."""
        other = copy.copy(self)
        other.masks, other.counts = self.masks.copy(), self.counts.copy()
        other.cells, other.vacancies = self.cells.copy(), self.vacancies.copy()
        for candidate in candidates:
            other.remove(candidate)
        return other

    def _place(self, candidate: int) -> None:
        """Fill the candidate's square, and remove the candidate and all its rivals."""
        numbering, (square, digit) = self.numbering, divmod(candidate, self.size)
        self.cells[square] = digit + 1
        for group in numbering.groups_of[candidate]:
            for place in bits(self.masks[group]):
                self.remove(numbering.groups[group][place])
        if numbering.has_extra_peers:
            for rival in self.extra_rivals(candidate):
                self.remove(rival)
        for unit in numbering.units_of[square]:
            self.vacancies[unit] -= 1

    def remove(self, candidate: int) -> None:
        """Take away a candidate, which must still be there."""
        masks, counts = self.masks, self.counts
        for group, bit in self.numbering.group_bits[candidate]:
            masks[group] ^= bit
            counts[group] -= 1
