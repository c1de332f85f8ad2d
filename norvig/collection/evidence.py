"""Whether something in a field is a grid of the row's puzzle, going by the puzzle's clues.

Grids and puzzles are lines in the symbols 1-9A-P, with a dot or a zero for a blank.
"""

from __future__ import annotations

import re
from math import isqrt

from ..batch.prose import line_of
from ..geometry import Geometry
from ..puzzle import FROM_TEXT, Puzzle
from ..text.alphabets import Alphabet

# So many clues in their right places are no accident, even in a long text full of digits.
FEWEST_TELLING_CLUES = 10
_LONGEST_LABEL = 3  # cells' worth of something else, such as a number, between two rows
_MOST_CLUES_COMPARED = 255  # their count must fit a byte


def belongs(grid: bytes, puzzle: bytes, geometry: Geometry) -> bool | None:
    """Whether the grid is this puzzle's. None means that the evidence does not decide.

    It is if it keeps every clue, or adds entries that fit them, or is an attempt that fills most
    blanks and has lost few clues. A puzzle's parent shares most clues, but fills no blanks.
    """
    digits, clues = grid.translate(FROM_TEXT), puzzle.translate(FROM_TEXT)
    at_clues = [digit == clue for digit, clue in zip(digits, clues, strict=True) if clue]
    if all(at_clues):
        return True
    if digits.count(0) > clues.count(0) / 2:
        return _are_entries(digits, clues, geometry)
    share_kept = sum(at_clues) / len(at_clues)
    if share_kept >= 3 / 4:
        return True
    return None if share_kept >= 1 / 2 else False


def _are_entries(digits: bytes, clues: bytes, geometry: Geometry) -> bool:
    """Whether there is a row's worth of digits, all in blanks, and none of them clashes."""
    if len(digits) - digits.count(0) < geometry.size or any(map(min, digits, clues)):
        return False
    return not Puzzle(bytes(map(max, digits, clues)), geometry).conflicts()


def belongs_by_columns(grid: bytes, puzzle: bytes) -> bool:
    """Whether the grid has the puzzle's clues only once its rows are read as columns."""
    size = isqrt(len(grid))
    turned = b"".join(grid[column::size] for column in range(size))
    pairs = [(digit, clue) for digit, clue in zip(turned, puzzle, strict=True) if clue not in b".0"]
    return len(pairs) >= FEWEST_TELLING_CLUES and all(digit == clue for digit, clue in pairs)


def is_mask_of(grid: bytes, puzzle: bytes) -> bool:
    """Whether the grid has a 1 at just the clues, or at just the blanks, and 0 elsewhere."""
    if grid.strip(b"01") or grid.count(b"1") ** 2 <= len(grid):
        return False
    pairs = zip(grid, puzzle, strict=True)
    return len({(flag == ord("1")) == (clue in b".0") for flag, clue in pairs}) == 1


def cells_in(text: str, alphabet: Alphabet) -> bytes:
    """Every digit, dot and zero of a text, as one line, whatever stands between them."""
    cell = "[0-9]+|[.]" if len(alphabet[-1]) > 1 else f"[{''.join(alphabet)}.0]"
    return line_of(re.findall(cell, text), alphabet)


def shows_clues(cells: bytes, puzzle: bytes) -> bool:
    """Whether most of the puzzle's clues stand somewhere among these cells, laid out as they are.

    This finds a grid whose cells cannot be told one by one: it is cut short, or has labels among
    its rows, or has nothing to mark its blanks.
    """
    size = isqrt(len(puzzle))
    clues = [(place, clue) for place, clue in enumerate(puzzle) if clue not in b".0"]
    clues = clues[:_MOST_CLUES_COMPARED]
    if len(clues) < FEWEST_TELLING_CLUES:
        return False
    if puzzle.translate(None, b".0") in cells.translate(None, b".0"):
        return True
    cells = b"." * (len(puzzle) // 4) + cells  # the start of the grid may be what is missing
    # A byte for each place where the grid might start. Adding the integers counts them all at once.
    is_digit = {clue: cells.translate(bytes(clue) + b"\1" + bytes(255 - clue)) for _, clue in clues}
    for label in range(_LONGEST_LABEL + 1):
        found = (is_digit[clue][place + place // size * label :] for place, clue in clues)
        counts = sum(int.from_bytes(flags, "little") for flags in found)
        most = max(counts.to_bytes(len(cells), "little"), default=0)
        if most >= max(FEWEST_TELLING_CLUES, len(clues) * 3 / 4):
            return True
    return False
