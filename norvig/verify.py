"""The independent check of a whole chunk against the rules. It shares no code with any engine.

To keep up with the kernel, it checks every row at once. Each square is one big integer, with a
byte for each row and a bit of that byte for each digit, so one `|` works on the whole chunk.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_

from .geometry import Geometry, Square
from .puzzle import FROM_TEXT, Puzzle
from .records.chunk import Chunk

_BITS_A_BYTE = 8  # so larger grids take several passes, with some of the digits in each


def clashing(puzzles: Chunk) -> list[int]:
    """The rows in which a digit stands twice in a unit."""
    geometry, faults = puzzles.geometry, 0
    for digits in _passes(geometry):
        clues = _by_square(puzzles.cells, digits, geometry)
        for unit in geometry.named_units.values():
            seen = 0
            for square in unit:
                faults |= seen & clues[square]
                seen |= clues[square]
    return _rows_of(faults, len(puzzles))


def unsolved(puzzles: Chunk, answers: bytes) -> list[int]:
    """The rows that their answers do not solve.

    The answers are a line for each row, as long as the puzzles' own, and may hold anything.
    """
    geometry, faults = puzzles.geometry, 0
    for digits in _passes(geometry):
        clues = _by_square(puzzles.cells, digits, geometry)
        filled = _by_square(answers, digits, geometry)
        every_digit = int.from_bytes(bytes([2 ** len(digits) - 1]) * len(puzzles), "big")
        for unit in geometry.named_units.values():
            faults |= every_digit ^ reduce(or_, (filled[square] for square in unit))
        for square in geometry.squares:
            faults |= clues[square] & ~filled[square]
    rows = _rows_of(faults, len(puzzles))
    return sorted({*rows, *_against_marks(puzzles, answers)}) if puzzles.marks else rows


def _against_marks(puzzles: Chunk, answers: bytes) -> Iterator[int]:
    """The rows whose answers use a digit that the pencil marks rule out."""
    for row, puzzle in enumerate(puzzles):
        line = answers[row * puzzles.stride : (row + 1) * puzzles.stride - 1]
        if not puzzle.is_solved_by(Puzzle(line.translate(FROM_TEXT), puzzles.geometry)):
            yield row


def _passes(geometry: Geometry) -> list[bytes]:
    digits = geometry.symbols.encode()
    return [digits[n : n + _BITS_A_BYTE] for n in range(0, len(digits), _BITS_A_BYTE)]


def _by_square(lines: bytes, digits: bytes, geometry: Geometry) -> dict[Square, int]:
    bit_of = bytearray(256)
    for bit, digit in enumerate(digits):
        bit_of[digit] = 1 << bit
    bits, stride = lines.translate(bit_of), geometry.size**2 + 1
    return {
        square: int.from_bytes(bits[index::stride], "big")
        for square, index in geometry.index.items()
    }


def _rows_of(faults: int, count: int) -> list[int]:
    """The rows whose bytes are not zero."""
    return [found.start() for found in re.finditer(rb"[^\0]", faults.to_bytes(count, "big"))]
