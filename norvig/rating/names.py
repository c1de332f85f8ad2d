"""What a player calls the squares, digits and units that the techniques know by number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..geometry import LETTERS
from ..puzzle import Puzzle
from ..text.alphabets import Alphabet
from ..text.english import joined
from .numbering import Numbering, bits, numbering_of
from .picture import Picture
from .steps import Candidate


class Names:
    """Names in one alphabet, and in one notation for squares: `A1` or `r1c1`."""

    def __init__(self, numbering: Numbering, alphabet: Alphabet, notation: str) -> None:
        self.geometry = numbering.geometry
        self.digit = alphabet
        self.square = list(numbering.geometry.squares)
        self.unit = numbering.unit_names
        if notation == "r1c1":
            numbers = range(1, numbering.size + 1)
            rows = {f"row {LETTERS[row - 1]}": f"row {row}" for row in numbers}
            self.square = [f"r{row}c{column}" for row in numbers for column in numbers]
            self.unit = [rows.get(name, name) for name in self.unit]
        self.candidate = [Candidate(square, digit) for square in self.square for digit in alphabet]

    def picture(self, cells: Iterable[int], marks: Sequence[int]) -> Picture:
        return Picture(self.geometry, self.square, self.digit, bytes(cells), marks)

    def squares(self, squares: Iterable[int], conjunction: str = "and") -> str:
        return joined([self.square[square] for square in squares], conjunction)

    def digits(self, mask: int, conjunction: str = "and") -> str:
        return joined([self.digit[digit] for digit in bits(mask)], conjunction)


_shared = lru_cache(maxsize=8)(Names)


def names_of(puzzle: Puzzle, notation: str) -> Names:
    """The names for this puzzle's geometry and symbols."""
    return _shared(numbering_of(puzzle.geometry), puzzle.alphabet, notation)
