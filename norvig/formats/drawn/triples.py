"""Lines of text that each give a clue as its row, its column and its digit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...errors import ParseError
from ...geometry import SIZES
from ..grid.cells import Found
from ..grid.clues import COLUMN_NAMES, DIGIT_NAMES, ROW_NAMES, Clue, from_clues
from .rows import BORDER, Row, split_at_gaps, split_fields

_NUMBER = "(2[0-5]|1?[0-9])"
_CLUE = rf"""(?x)                                     # 1 3 5, clue(1,3,5), (1, 3): 5 or r1c3=5
    (?: (?:[A-Za-z_]{{1,20}}[ ]?)? [(\[][ ]? | [Rr] )?  # a name and a bracket, or an r
    {_NUMBER} (?: [\s,;]+ | [Cc] | \]\[ )             # the row
    {_NUMBER} [\s,;:=)\]]+                            # the column
    {_NUMBER} (?![0-9])                               # the digit
"""
_CLUE_OR_COMMENT = rf"{_CLUE} [)\]]? \.? | %.*"  # with what closes a fact in a logic program


def clue_order(header: str) -> list[int] | None:
    """Where the row, the column and the digit stand, under a header such as `col,row,value`."""
    names = re.findall("[a-z]+", header.lower())
    kinds = [ROW_NAMES, COLUMN_NAMES, DIGIT_NAMES]
    order = [place for kind in kinds for place, name in enumerate(names) if name in kind]
    return order if len(names) == len(order) == 3 else None


def read_clues(text: str, order: Sequence[int]) -> Row | None:
    """The clues on a line, if that is all it has. Several need brackets or an `=` each."""
    clues = re.findall(_CLUE, text)
    rest = re.sub(_CLUE_OR_COMMENT, "", text) if clues else text
    if not clues or rest.strip(" \t,;()[]"):
        return None
    is_marked = len(re.findall(r"[(\[=]", text)) >= len(clues)
    if is_marked or (len(clues) == 1 and not split_fields(text)):  # or it is a row of a sheet
        return Row([clue[place] for clue in clues for place in order], text, is_clues=True)
    return None


def grids_from_clues(rows: list[Row], size: int | None) -> Iterator[Found]:
    """The grids that these lines give. A gap starts a new one if a square recurs after it."""
    puzzles: list[list[Row]] = []
    squares: set[tuple[int, int]] = set()
    for piece in split_at_gaps(rows, BORDER):
        own = {(row, column) for row, column, _ in _clues(piece)}
        if not puzzles or own & squares:
            puzzles.append([])
            squares.clear()
        squares |= own
        puzzles[-1] += piece
    for puzzle in puzzles:
        try:
            if len(clues := _clues(puzzle)) >= SIZES[0]:  # as a 4x4 needs; fewer may be dates
                is_named = bool(re.match(r"\s*[Rr][0-9]+[Cc]", puzzle[0].text))
                grid = from_clues(clues, size, is_named=is_named)
                yield grid._replace(lines=[puzzle[0].line, puzzle[-1].line])
        except ParseError as error:
            yield ParseError(error.cause, None, puzzle[0].line)


def _clues(rows: list[Row]) -> list[Clue]:
    numbers = [number for row in rows for number in row.cells]
    return list(zip(map(int, numbers[::3]), map(int, numbers[1::3]), numbers[2::3], strict=True))
