"""A saved game: the digits that a player has entered, as against the printed clues."""

from __future__ import annotations

from ..errors import ParseError
from ..formats import read_field
from ..puzzle import Puzzle
from ..records.columns import ENTRIES


def with_entries(puzzle: Puzzle) -> tuple[Puzzle, list[int]]:
    """The puzzle with the digits of its field `entries` filled in, and the squares of those."""
    if not (field := puzzle.fields.get(ENTRIES)):
        return puzzle, []
    try:
        entered = read_field(field, puzzle.geometry, puzzle.own_alphabet)
    except ParseError:  # then it is some other field of that name
        return puzzle, []
    masks, squares = list(puzzle.masks()), []
    for square, digit in enumerate(entered.cells):
        if digit and puzzle.cells[square] in (0, digit):
            masks[square] = 1 << digit - 1
            squares.append(square)
    return Puzzle.from_marks(masks, puzzle.geometry, puzzle.own_alphabet), squares
