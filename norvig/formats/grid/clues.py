"""Grids that are given as a list of clues, each a row, a column and a digit."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import ParseError
from ...geometry import SIZES, SYMBOLS
from ...text.alphabets import is_blank
from .cells import USUAL_SIZES, Grid

ROW_NAMES = ("row", "r", "y", "i")
COLUMN_NAMES = ("column", "col", "c", "x", "j")
DIGIT_NAMES = ("value", "val", "digit", "number", "num", "clue", "v", "n", "d")

Clue = tuple[int, int, str]


def from_clues(
    clues: Sequence[Clue], size: int | None, has_marks: bool = False, is_named: bool = False
) -> Grid:
    """A grid from rows, columns and digits. They count from 1, unless a row or column is 0.

    If `is_named`, the squares were written as in A1 or r1c1, which always count from 1.
    """
    places = [place for row, column, _ in clues for place in (row, column)]
    first = min(1, *places)
    digits = [int(digit) for _, _, digit in clues if digit in map(str, SIZES) and not has_marks]
    highest = max([max(places) + 1 - first, *digits])
    size = size or next((usual for usual in USUAL_SIZES if usual >= highest), SIZES[-1])
    squares: dict[int, str] = {}
    for row, column, digit in clues:
        if not (0 <= row - first < size and 0 <= column - first < size):
            raise ParseError(f"row {row}, column {column} is outside a {size}x{size} grid")
        if squares.setdefault((row - first) * size + column - first, digit) != digit:
            raise ParseError(f"row {row}, column {column} is given two different digits")
    cells = [squares.get(square, ".") for square in range(size * size)]
    is_sure = is_named or first == 0 or size in places
    warning = None if is_sure else f"no row or column is 0 or {size}; assumed they count from 1"
    is_pencilled = has_marks and size <= 9 and max(map(len, cells)) > 1
    if is_pencilled:  # a blank among pencil marks allows every digit
        cells = [SYMBOLS[:size] if is_blank(cell) else cell for cell in cells]
    is_numeric = size > 9 and not any(map(str.isalpha, cells))
    return Grid(cells, size, is_numeric=is_numeric, warning=warning)
