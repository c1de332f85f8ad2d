"""The puzzles behind one row of a timing table, and the check of their solutions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import or_

from ..geometry import CLASSIC, Geometry
from ..puzzle import Puzzle
from ..reading.records import STRIDE, Run


class Collection:
    def __init__(self, name: str, parts: Iterable[Puzzle | Run]) -> None:
        self.name = name
        self.parts = list(parts)

    def __len__(self) -> int:
        return sum(len(part) if isinstance(part, Run) else 1 for part in self.parts)

    def geometries(self) -> set[Geometry]:
        return {CLASSIC if isinstance(part, Run) else part.geometry for part in self.parts}

    def sample(self, size: int) -> list[Puzzle]:
        """At most `size` puzzles, evenly spaced, since many lists are sorted by difficulty."""
        total = len(self)
        wanted = [n * total // min(size, total) for n in reversed(range(min(size, total)))]
        chosen, start = [], 0
        for part in self.parts:
            puzzles = part if isinstance(part, Run) else [part]
            while wanted and wanted[-1] < start + len(puzzles):
                chosen.append(puzzles[wanted.pop() - start])
            start += len(puzzles)
        return chosen


def count_solved(grids: bytes, solutions: bytes) -> int:
    """How many lines of `solutions` solve the same line of `grids`, both as in a Run.

    It shares nothing with the engines. To keep up with them it checks all the lines at once: a
    big integer for each square, with one byte for each puzzle.
    """
    lines = len(grids) // STRIDE
    solutions = solutions.ljust(len(grids))
    faults = 0
    for digits in (b"12345", b"6789"):  # a byte has no room for nine bits
        bits = bytes(1 << digits.index(c) if c in digits else 0 for c in range(256))
        clues, filled = (_by_square(text.translate(bits), lines) for text in (grids, solutions))
        every_digit = int.from_bytes(bytes([2 ** len(digits) - 1]) * lines, "big")
        for unit in CLASSIC.named_units.values():
            faults |= every_digit ^ reduce(or_, (filled[square] for square in unit))
        faults |= reduce(or_, (clues[square] & ~filled[square] for square in CLASSIC.squares))
    return faults.to_bytes(lines, "big").count(0)


def _by_square(text: bytes, lines: int) -> dict[str, int]:
    return {
        square: int.from_bytes(text[index : lines * STRIDE : STRIDE], "big")
        for square, index in CLASSIC.index.items()
    }
