"""The independent check of many solutions at once. It shares no code with any engine."""

from __future__ import annotations

from functools import reduce
from operator import or_

from .batch import STRIDE, Batch
from .geometry import CLASSIC


def unsolved(puzzles: Batch, solutions: Batch) -> list[int]:
    """The index of each puzzle that the solution in the same place does not solve."""
    if puzzles.lines and solutions.lines:
        return unsolved_lines(puzzles.lines, solutions.lines)
    pairs = enumerate(zip(puzzles, solutions, strict=True))
    return [n for n, (puzzle, solution) in pairs if not puzzle.is_solved_by(solution)]


def unsolved_lines(puzzles: bytes, solutions: bytes) -> list[int]:
    """The same for a batch's lines. The solutions may hold anything, or stop short.

    To keep up with the kernel, it checks all the lines at once: each square is one big integer,
    with a byte for each puzzle and a bit for each digit.
    """
    count = len(puzzles) // STRIDE
    solutions = solutions.ljust(len(puzzles))
    faults = 0
    for digits in (b"12345", b"6789"):  # a byte has no room for nine bits
        bits = bytes(1 << digits.index(c) if c in digits else 0 for c in range(256))
        clues, filled = (_by_square(text.translate(bits), count) for text in (puzzles, solutions))
        every_digit = int.from_bytes(bytes([2 ** len(digits) - 1]) * count, "big")
        for unit in CLASSIC.named_units.values():
            faults |= every_digit ^ reduce(or_, (filled[square] for square in unit))
        faults |= reduce(or_, (clues[square] & ~filled[square] for square in CLASSIC.squares))
    return [n for n, fault in enumerate(faults.to_bytes(count, "big")) if fault] if faults else []


def _by_square(lines: bytes, count: int) -> dict[str, int]:
    return {
        square: int.from_bytes(lines[index : count * STRIDE : STRIDE], "big")
        for square, index in CLASSIC.index.items()
    }
