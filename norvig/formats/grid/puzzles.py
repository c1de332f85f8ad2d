"""From the cells of a grid, as they were written, to a puzzle: symbols, marks and geometry."""

from __future__ import annotations

import re

from ...errors import ParseError
from ...geometry import SIZES, SYMBOLS
from ...puzzle import FROM_TEXT, Puzzle
from ...text import alphabets
from ...text.alphabets import Alphabet, is_blank
from .cells import Grid, as_text, classic_block
from .rules import Rules

ROUNDED = (
    "a spreadsheet rounded the puzzle to {}, and its digits are lost; "
    "format the column as text before entering or importing it"
)
LOST_ZEROS = "leading zeros may have been dropped when it was read as a number"
_LOOK_ALIKES = {"O": "0", "I": "1", "L": "1"}


def make_puzzle(grid: Grid) -> Puzzle:
    """The puzzle that the cells spell. Raises ParseError, with the cause, if they spell none."""
    puzzle = _from_cells(grid)
    if not grid.removed:
        return puzzle
    marks = list(puzzle.masks())
    for square, digit in grid.removed:
        if not puzzle.cells[square]:
            marks[square] &= ~(1 << digit - 1)
    return Puzzle.from_marks(marks, puzzle.geometry)


def _from_cells(grid: Grid) -> Puzzle:
    size = grid.rules.stated_size() or grid.size
    if size not in SIZES:
        raise ParseError(f"this looks like a {size}x{size} grid; sizes run from 4x4 to 25x25")
    geometry = grid.rules.over(Rules(box=grid.drawn_box)).make_geometry(size)
    if isinstance(grid.cells, str) and len(grid.cells) == size**3:
        return Puzzle.from_marks(_slot_marks(grid.cells.upper(), size), geometry)
    if len(grid.cells) != size * size:
        raise ParseError(_wrong_length(grid, size * size))
    if size == 9 and not grid.rules.symbols and (block := classic_block([as_text(grid.cells)])):
        return Puzzle(block[:-1].translate(FROM_TEXT), geometry)
    cells = list(map(str.upper, grid.cells))
    may_have_marks = not (grid.is_numeric or isinstance(grid.cells, str))
    is_pencilled = may_have_marks and _is_pencilled(cells, size)
    alphabet = _alphabet(grid, list("".join(cells)) if is_pencilled else cells, size)
    masks = {cell: _mask(cell, alphabet, is_pencilled) for cell in set(cells)}
    if wrong := [cells.index(cell) for cell, mask in masks.items() if mask is None]:
        raise _wrong_symbol(grid, min(wrong), alphabet)
    own = None if grid.is_numeric or alphabet == alphabets.standard(size) else alphabet
    if is_pencilled:
        return Puzzle.from_marks([masks[cell] or 0 for cell in cells], geometry, own)
    values = {cell: m.bit_length() if m and m.bit_count() == 1 else 0 for cell, m in masks.items()}
    return Puzzle(bytes(map(values.__getitem__, cells)), geometry, None, own)


def _alphabet(grid: Grid, cells: list[str], size: int) -> Alphabet:
    if grid.is_numeric:
        return alphabets.decimal(size)
    if grid.rules.symbols:
        return alphabets.named(grid.rules.symbols, size)
    alphabet = alphabets.detect(cells, size)
    is_spaced = not isinstance(grid.cells, str) and len(cells) == size * size
    if is_spaced and alphabet == alphabets.standard(size) and not any(map(str.isalpha, cells)):
        return alphabets.decimal(size)
    is_decimal = len(alphabet[-1]) > 1
    if is_decimal and {"0", "."} <= set(cells) and alphabet[-1] not in cells:
        raise ParseError(f"0 stands beside dots, as if a number; they run from 1 to {size}")
    return alphabet


def _is_pencilled(cells: list[str], size: int) -> bool:
    """Whether the cells are pencil marks: none is blank, and several cannot be one number."""
    several = [cell for cell in cells if len(cell) > 1]
    blanks = set(filter(is_blank, cells)) - {"0", "X"}  # which are digits of large grids
    are_underscores_blanks = cells.count("_") >= len(several)  # and not squares with no candidate
    if blanks - {"_"} or are_underscores_blanks:
        return False
    if size <= 9:
        return "0" not in cells
    numbers = ("", *alphabets.decimal(size))
    return sum(cell.lstrip("0") not in numbers for cell in several) > 1  # just one is a slip


def _mask(cell: str, alphabet: Alphabet, is_pencilled: bool) -> int | None:
    """The candidates that a cell allows, or None if it is not a cell."""
    if len(alphabet[-1]) > 1:
        cell = cell.lstrip("0")  # 07 is 7
    if cell in alphabet:
        return 1 << alphabet.index(cell)
    if not is_pencilled:
        return (1 << len(alphabet)) - 1 if is_blank(cell) else None
    marks = cell.strip("_")  # an underscore stands for no candidate at all
    fits = len(set(marks).intersection(alphabet)) == len(marks)
    return sum(1 << alphabet.index(symbol) for symbol in marks) if fits else None


def _slot_marks(slots: str, size: int) -> list[int]:
    """Each square's mask, from a text with `size` slots a square, each its own digit or a blank."""
    marks = [0] * (size * size)
    for place, slot in enumerate(slots):
        square, digit = divmod(place, size)
        if slot == SYMBOLS[digit]:
            marks[square] |= 1 << digit
        elif not is_blank(slot):
            raise ParseError(
                f"{len(slots)} cells are too many for a grid (25x25 at most), and as candidates, "
                f"character {place + 1} should be {SYMBOLS[digit]} or a blank, not {slot!r}"
            )
    return marks


def _wrong_length(grid: Grid, expected: int) -> str:
    cells = grid.cells
    is_number = (
        isinstance(cells, str) and not grid.is_quoted and re.fullmatch("[1-9]+0[0-9]*", cells)
    )
    if is_number and expected * 3 // 4 < len(cells) < expected:  # few start with a quarter blank
        return f"{len(cells)} digits, expected {expected}; {LOST_ZEROS}"
    return f"{len(cells)} cells, expected {expected}"


def _wrong_symbol(grid: Grid, index: int, alphabet: Alphabet) -> ParseError:
    cell, (row, column) = grid.cells[index][:12], divmod(index, len(alphabet))
    is_one_word = isinstance(grid.cells, str) and len(grid.lines) < 2
    place = f"at character {index + 1}" if is_one_word else f"in row {row + 1}, column {column + 1}"
    if digit := _LOOK_ALIKES.get(cell.upper()):
        cause = f"letter {cell} {place}; did you mean the digit {digit}?"
    else:
        digits = f"{alphabet[0]} to {alphabet[-1]}"
        cause = f"{cell!r} {place} is neither a blank nor a digit from {digits}"
    return ParseError(cause, None, grid.lines[row] if row < len(grid.lines) else None)
