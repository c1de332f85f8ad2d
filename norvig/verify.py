"""The independent check of a whole chunk against the rules. It shares no code with any engine.

To keep up with the kernel, it checks every row at once. Each square is one big integer, with a
byte for each row and a bit of that byte for each digit, so one `|` works on the whole chunk.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from itertools import compress
from operator import itemgetter, or_
from typing import Any

from .geometry import Geometry, Square
from .puzzle import FROM_TEXT, Puzzle
from .records.chunk import Chunk

_BITS_A_BYTE = 8  # so larger grids take several passes, with some of the digits in each


def clashing(puzzles: Chunk) -> list[int]:
    """The rows whose filled squares break a rule. Cages that cannot be made fail every row."""
    geometry, faults = puzzles.geometry, 0
    uncaged = geometry.size**2 - sum(len(cage.squares) for cage in geometry.cages)
    rest = geometry.size**2 * (geometry.size + 1) // 2 - sum(cage.total for cage in geometry.cages)
    if not uncaged <= rest <= uncaged * geometry.size:
        return list(range(len(puzzles)))
    for digits in _passes(geometry):
        clues = _by_square(puzzles.cells, digits, geometry)
        faults |= _repeats(clues, geometry.named_units.values())
        faults |= _repeats(clues, (group.squares for group in geometry.groups))
    return sorted({*_rows_of(faults, len(puzzles)), *_against_constraints(puzzles.cells, geometry)})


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
        faults |= _repeats(filled, (group.squares for group in geometry.groups))
    rows = {*_rows_of(faults, len(puzzles)), *_against_constraints(answers, geometry)}
    return sorted(rows.union(_against_marks(puzzles, answers) if puzzles.marks else ()))


def solves(grid: bytes, puzzle: Puzzle) -> bool:
    """Whether one grid, a value for each square, solves one puzzle.

    `unsolved` is quicker for many rows, but a list of killers has a chunk for each.
    """
    geometry = puzzle.geometry
    if len(grid) != len(puzzle.cells) or not 0 < min(grid) <= max(grid) <= geometry.size:
        return False
    if puzzle.marks:
        keeps_clues = all(m >> value - 1 & 1 for m, value in zip(puzzle.marks, grid, strict=True))
    else:
        keeps_clues = bytes(compress(grid, puzzle.cells)) == puzzle.cells.replace(b"\0", b"")
    for pick, count in _pickers(geometry.without_cages):
        if len(set(pick(grid))) < count:
            return False
    return keeps_clues and _keeps_constraints(grid, geometry)


@lru_cache(maxsize=16)
def _pickers(geometry: Geometry) -> list[tuple[Callable[[bytes], Any], int]]:
    """For each unit and group: a function that picks its values from a grid, and their number."""
    parts = [*geometry.named_units.values(), *(group.squares for group in geometry.groups)]
    return [(itemgetter(*(geometry.index[s] for s in part)), len(part)) for part in parts]


def _repeats(digits: dict[Square, int], parts: Iterable[Iterable[Square]]) -> int:
    """In each row's byte, the digits that stand twice in one of these units or groups."""
    repeated = 0
    for part in parts:
        seen = 0
        for square in part:
            repeated |= seen & digits[square]
            seen |= digits[square]
    return repeated


def _against_constraints(lines: bytes, geometry: Geometry) -> Iterator[int]:
    """The rows that break a cage, or have consecutive neighbours."""
    if geometry.cages or geometry.non_consecutive:
        values, stride = lines.translate(FROM_TEXT), geometry.size**2 + 1
        for row, start in enumerate(range(0, len(values), stride)):
            if not _keeps_constraints(values[start : start + stride - 1], geometry):
                yield row


def _keeps_constraints(grid: bytes, geometry: Geometry) -> bool:
    """Whether a grid, which may have blanks, keeps to its cages and its neighbours' rule."""
    if not (geometry.cages or geometry.non_consecutive):
        return True
    value_of = dict(zip(geometry.squares, grid, strict=True)).__getitem__
    for pair in geometry.non_consecutive:
        first, second = map(value_of, pair)
        if first and second and abs(first - second) == 1:
            return False
    for total, squares in geometry.cages:
        values = [*filter(None, map(value_of, squares))]
        blanks, lack = len(squares) - len(values), total - sum(values)
        if len(set(values)) < len(values):
            return False
        if (blanks or lack) and lack not in _totals(blanks, values, geometry.size):
            return False
    return True


def _totals(count: int, used: list[int], size: int) -> set[int]:
    """What `count` different digits can add up to, without those that are used."""
    reached = {(0, 0)}  # how many digits, and their total
    for digit in set(range(1, size + 1)).difference(used):
        reached |= {(taken + 1, total + digit) for taken, total in reached if taken < count}
    return {total for taken, total in reached if taken == count}


def _against_marks(puzzles: Chunk, answers: bytes) -> Iterator[int]:
    """The rows whose answers use a digit that the pencil marks rule out."""
    for row, puzzle in enumerate(puzzles):
        line = answers[row * puzzles.stride : (row + 1) * puzzles.stride - 1]
        if not solves(line.translate(FROM_TEXT), puzzle):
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
