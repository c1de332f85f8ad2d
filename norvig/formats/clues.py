"""Grids that are given as a list of clues, each a row, a column and a digit."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..alphabets import is_blank
from ..errors import ParseError
from ..geometry import SIZES, SYMBOLS
from .grids import USUAL_SIZES, Grid
from .rows import Row, split_fields

ROW_NAMES = ("row", "r", "y", "i")
COLUMN_NAMES = ("column", "col", "c", "x", "j")
DIGIT_NAMES = ("value", "val", "digit", "number", "num", "clue", "v", "n", "d")

Clue = tuple[int, int, str]

# A row, a column and a digit: `1 3 5`, `clue(1,3,5).`, `(1, 3): 5` or `r1c3=5`.
_NUMBER = "(2[0-5]|1?[0-9])"
_CLUE = (
    rf"(?:(?:[A-Za-z_]{{1,20}} ?)?[(\[] ?|[Rr])?{_NUMBER}(?:[\s,;]+|[Cc]|\]\[){_NUMBER}"
    rf"[\s,;:=)\]]+{_NUMBER}(?![0-9])"
)


def clue_order(header: str) -> list[int] | None:
    """Where the row, the column and the digit stand, under a header such as `col,row,value`."""
    names = re.findall("[a-z]+", header.lower())
    kinds = [ROW_NAMES, COLUMN_NAMES, DIGIT_NAMES]
    order = [place for kind in kinds for place, name in enumerate(names) if name in kind]
    return order if len(names) == len(order) == 3 else None


def read_clues(text: str, order: Sequence[int]) -> Row | None:
    """A line of rows, columns and digits. Several on one line need brackets or `=` each."""
    clues = re.findall(_CLUE, text)
    rest = re.sub(_CLUE + r"[)\]]?\.?|%.*", "", text) if clues else text
    if not clues or rest.strip(" \t,;()[]"):
        return None
    is_marked = len(re.findall(r"[(\[=]", text)) >= len(clues)
    if is_marked or (len(clues) == 1 and not split_fields(text)):  # or it is a row of a sheet
        return Row([clue[place] for clue in clues for place in order], text, is_clues=True)
    return None


def from_clues(
    clues: Sequence[tuple[int, int, str]], size: int | None, has_marks: bool = False
) -> Grid:
    """A grid from rows, columns and digits. They count from 1, unless one of them is 0."""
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
    if (
        has_marks and size <= 9 and max(map(len, cells)) > 1
    ):  # pencil marks, among which a blank allows all
        return Grid([SYMBOLS[:size] if is_blank(cell) else cell for cell in cells], size)
    return Grid(cells, size, is_numeric=size > 9 and not any(map(str.isalpha, cells)))
