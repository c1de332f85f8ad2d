"""From the cells of a grid, as they were written, to a puzzle: symbols, marks and geometry."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple

from .. import alphabets
from ..alphabets import Alphabet, is_blank
from ..errors import ParseError
from ..geometry import SIZES, SYMBOLS
from ..puzzle import FROM_TEXT, Puzzle
from .rules import NO_RULES, Rules

Cells = Sequence[str]  # a plain string if each cell is one character, with nothing between them

USUAL_SIZES = (4, 6, 9, 12, 16, 25)
RARE_BLANKS = bytes.maketrans(b"_*xX?-", b"......")
ROUNDED = (
    "a spreadsheet rounded the puzzle to {}, and its digits are lost; "
    "format the column as text before entering or importing it"
)
LOST_ZEROS = "leading zeros may have been dropped when it was read as a number"
_LOOK_ALIKES = {"O": "0", "I": "1", "L": "1"}


class Grid(NamedTuple):
    """The cells of one grid as a family found them, not yet checked."""

    cells: Cells
    size: int  # as its shape suggests; the rules may state another
    rules: Rules = NO_RULES
    lines: Sequence[int] = ()  # of each row, if it has rows
    is_numeric: bool = False  # the cells were a program's ints, so they have no alphabet
    doubt: str | None = None  # what was assumed in finding it
    drawn_box: tuple[int, int] | None = None  # which counts if no rule says otherwise


def classic_block(texts: Sequence[Any]) -> bytes | None:
    """The texts as a chunk's cells, if every one is 81 digits and blanks."""
    try:
        block = "\n".join([*texts, ""]).encode("ascii", "replace")
    except TypeError:
        return None
    block, newlines = block.translate(RARE_BLANKS), b"\n" * len(texts)
    is_classic = block[81::82] == newlines == block.translate(None, b".0123456789")
    return block if is_classic else None


def make_puzzle(grid: Grid) -> Puzzle:
    """Raises ParseError, with the cause, unless the cells are exactly a grid."""
    size = grid.rules.stated_size() or grid.size
    if size not in SIZES:
        raise ParseError(f"this looks like a {size}x{size} grid; sizes run from 4x4 to 25x25")
    geometry = grid.rules.over(Rules(box=grid.drawn_box)).make_geometry(size)
    if isinstance(grid.cells, str) and len(grid.cells) == size**3:
        return Puzzle.from_marks(_slot_marks(grid.cells.upper(), size), geometry)
    if len(grid.cells) != size * size:
        raise ParseError(_wrong_length(grid.cells, size * size))
    if size == 9 and not grid.rules.symbols and (block := classic_block([as_text(grid.cells)])):
        return Puzzle(block[:-1].translate(FROM_TEXT), geometry)
    cells = [cell.upper() for cell in grid.cells]
    is_pencilled = not grid.is_numeric and _is_pencilled(cells, size)
    alphabet = _alphabet(grid, list("".join(cells)) if is_pencilled else cells, size)
    masks = {cell: _mask(cell, alphabet, is_pencilled) for cell in set(cells)}
    if wrong := [cells.index(cell) for cell, mask in masks.items() if mask is None]:
        raise _wrong_symbol(grid, min(wrong), alphabet)
    own = None if grid.is_numeric or alphabet == alphabets.standard(size) else alphabet
    return Puzzle.from_marks([masks[cell] or 0 for cell in cells], geometry, own)


def as_text(cells: Cells) -> str | None:
    """The cells run together, if each is one character."""
    if isinstance(cells, str):
        return cells
    text = "".join(cells)
    return text if len(text) == len(cells) and all(cells) else None


@lru_cache(maxsize=1024)
def plain_cell(text: str) -> str:
    """Undo what programs do to a cell that they take for a number: 5.0 is 5, and NaN a blank."""
    text = text.strip()
    if text.lower() in ("", "nan", "none", "null", "na", "<na>", "__", "-1", "-1.0"):
        return "."
    whole = re.fullmatch(r"([0-9]{1,2})(?:[.,]0*|(?:[.,]0+)?[Ee][+]0+)", text)
    return whole[1] if whole else text


def own_size(cells: Cells) -> int:
    """The size that these cells come nearest to, by themselves."""
    count = len(cells)
    size = round(count**0.5)
    could_be_damaged_9x9 = count < 100 if "9" in cells else size * size != count
    if count == 9**3 or could_be_damaged_9x9:
        return 9
    return 9 if count < 3 * 81 and size * size != count and max(cells) <= "9" else size


def count_blanks(cells: Cells) -> int:
    return sum(map(cells.count, filter(is_blank, set(cells))))


def share_kept(puzzle: Cells, grid: Cells) -> float:
    """The share of the puzzle's clues that the grid has in their places."""
    kept = [clue == cell for clue, cell in zip(puzzle, grid, strict=False) if not is_blank(clue)]
    return sum(kept) / len(kept) if kept and len(grid) == len(puzzle) else 0


def is_attempt(puzzle: Cells, grid: Cells) -> bool:
    """Whether the grid is meant as an answer to the puzzle, though it may be wrong or partial."""
    blanks, left = count_blanks(puzzle), count_blanks(grid)
    # Neighbours in a sorted list share most clues too, but then neither has many more.
    needed = 0.75 if left * 2 <= blanks else 1
    return left < blanks and share_kept(puzzle, grid) >= needed


def is_region_map(cells: Cells) -> bool:
    """Whether these label a jigsaw's regions: no blanks, and most cells equal a neighbour."""
    size, labels = isqrt(len(cells)), set(cells)
    if (
        "." in labels
        or size * size != len(cells)
        or size not in SIZES
        or abs(len(labels) - size) > 1
    ):
        return False
    has_blanks = max(map(cells.count, labels)) > size * 3 // 2  # far more than a mistyped region
    if has_blanks or len(set(cells[:size])) == size or not all(map(str.isalnum, labels)):
        return False
    alike = sum(map(operator.eq, cells, cells[1:])) + sum(map(operator.eq, cells, cells[size:]))
    return alike >= len(cells) * 2 // 3  # a connected region of n has at least n - 1 such pairs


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


def _alphabet(grid: Grid, cells: list[str], size: int) -> Alphabet:
    if grid.is_numeric:
        return alphabets.decimal(size)
    if grid.rules.symbols:
        return alphabets.named(grid.rules.symbols, size)
    alphabet = alphabets.detect(cells, size)
    is_spaced = not isinstance(grid.cells, str) and len(cells) == size * size
    if is_spaced and alphabet == alphabets.standard(size) and not any(map(str.isalpha, cells)):
        return alphabets.decimal(size)
    if len(alphabet[-1]) > 1 and {"0", "."} <= set(cells) and alphabet[-1] not in cells:
        raise ParseError(f"0 stands beside dots, as if a number; they run from 1 to {size}")
    return alphabet


def _is_pencilled(cells: list[str], size: int) -> bool:
    """A pencil-mark grid has no blanks, and several cells that cannot be one number."""
    several = [cell for cell in cells if len(cell) > 1]
    blanks = set(filter(is_blank, cells)) - {"0", "X"}  # which are digits of large grids
    if blanks - {"_"} or cells.count("_") >= len(several):
        return False
    if size <= 9:
        return "0" not in cells
    return sum(cell.lstrip("0") not in ("", *alphabets.decimal(size)) for cell in several) > 1


def _mask(cell: str, alphabet: Alphabet, is_pencilled: bool) -> int | None:
    """The candidates that a cell allows, or None if it is not a cell."""
    if len(alphabet[-1]) > 1:
        cell = cell.lstrip("0")  # 07 is 7
    if cell in alphabet:
        return 1 << alphabet.index(cell)
    if not is_pencilled:
        return (1 << len(alphabet)) - 1 if is_blank(cell) else None
    marks = cell.strip("_")  # which stands for no candidate at all
    fits = len(set(marks).intersection(alphabet)) == len(marks)
    return sum(1 << alphabet.index(symbol) for symbol in marks) if fits else None


def _slot_marks(slots: str, size: int) -> list[int]:
    """Each square has `size` slots, which hold their own digit or a blank."""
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


def _wrong_length(cells: Cells, expected: int) -> str:
    is_number = isinstance(cells, str) and re.fullmatch("[1-9]+0[0-9]*", cells)
    if is_number and expected * 3 // 4 < len(cells) < expected:  # few start with more blanks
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
