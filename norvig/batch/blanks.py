"""Counting the blanks of each puzzle, and how many of them an answer fills rightly.

A loop over the squares would take longer than solving. So a chunk's cells become flags, a byte of
0 or 1 for each square, and one operation on big integers compares all the rows at once.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import and_, xor

from ..engines.base import Answers
from ..puzzle import FROM_TEXT, Puzzle
from ..records.chunk import Chunk
from .solve import solve_one

# Tables for `bytes.translate`, which give a flag for each byte.
_IS_BLANK = bytes(byte == 0 for byte in FROM_TEXT)
_IS_ZERO = bytes([1]).ljust(256, b"\0")


def count_blanks(puzzles: Chunk) -> list[int]:
    """How many blanks each puzzle has."""
    return _count_in_rows(puzzles.cells.translate(_IS_BLANK), puzzles.stride)


def count_blanks_right(puzzles: Chunk, attempts: Chunk, solved: Answers) -> list[int]:
    """How many blanks of each puzzle its attempt fills as the solution does."""
    tried, solutions = attempts.cells.translate(FROM_TEXT), solved.solutions.translate(FROM_TEXT)
    agrees = _bytewise(xor, tried, solutions).translate(_IS_ZERO)
    is_right_blank = _bytewise(and_, agrees, puzzles.cells.translate(_IS_BLANK))
    right = _count_in_rows(is_right_blank, puzzles.stride)
    for row, found in enumerate(solved.counts):
        if found == 0:
            right[row] = 0
        elif found > 1:  # the attempt may be on its way to another solution than ours
            right[row] = _blanks_that_fit(puzzles.puzzle(row), attempts.puzzle(row)) or right[row]
    return right


def _bytewise(operation: Callable[[int, int], int], first: bytes, second: bytes) -> bytes:
    """A bitwise operation on each pair of bytes, all at once."""
    result = operation(int.from_bytes(first, "big"), int.from_bytes(second, "big"))
    return result.to_bytes(len(first), "big")


def _count_in_rows(flags: bytes, stride: int) -> list[int]:
    """How many flags are set in each row. A row's last byte is its newline, and is left out."""
    return [flags.count(1, start, start + stride - 1) for start in range(0, len(flags), stride)]


def _blanks_that_fit(puzzle: Puzzle, attempt: Puzzle) -> int:
    """How many blanks the attempt fills, if some solution has them all. Otherwise 0."""
    entries = zip(puzzle.masks(), puzzle.cells, attempt.cells, strict=True)
    masks = [mask & 1 << digit - 1 if digit and not clue else mask for mask, clue, digit in entries]
    if solve_one(Puzzle.from_marks(masks, puzzle.geometry)).solution is None:
        return 0
    return sum(
        1 for clue, digit in zip(puzzle.cells, attempt.cells, strict=True) if digit and not clue
    )
