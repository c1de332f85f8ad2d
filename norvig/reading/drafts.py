"""From cells that a reader has found to a puzzle: their symbols, pencil marks and geometry."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from .. import alphabets
from ..alphabets import Alphabet
from ..errors import ParseError
from ..geometry import SIZES, SYMBOLS
from ..puzzle import Puzzle
from .batch import Batch, Record
from .hints import NO_HINTS, Hints

_LOOK_ALIKES = {"O": "0", "I": "1", "L": "1"}


class Draft(NamedTuple):
    """The cells of one grid as they were written, not yet checked."""

    cells: Sequence[str]  # a plain string if each cell is one character, with nothing between
    size: int
    lines: Sequence[int]  # one line number for each row, or one for them all
    hints: Hints = NO_HINTS
    numeric: bool = False  # the cells were ints in a program's data, so have no alphabet
    record: Record | None = None


class Doubt(NamedTuple):
    """Something assumed, which becomes a `Notice` the first time it comes up in a file."""

    cause: str
    line: int


Found = Draft | Batch | Doubt | ParseError  # what the stages hand on


def make_puzzle(draft: Draft) -> Puzzle:
    """Raises ParseError, with the cause, unless the cells are exactly a grid."""
    size = draft.size
    if size not in SIZES:
        raise ParseError(f"this looks like a {size}x{size} grid; sizes run from 4x4 to 25x25")
    if isinstance(draft.cells, str) and len(draft.cells) == size**3:
        marks = _slot_marks(draft.cells.upper(), size)
        return Puzzle.from_marks(marks, draft.hints.make_geometry(size))
    if len(draft.cells) != size * size:
        raise ParseError(_wrong_length(draft))
    if size == 9 and draft.hints == NO_HINTS and (line := _plain_line(draft.cells)):
        return Puzzle.from_text(line)
    geometry = draft.hints.make_geometry(size)
    cells = [cell.upper() for cell in draft.cells]
    pencilled = not draft.numeric and _is_pencilled(cells, size)
    alphabet = _alphabet(draft, list("".join(cells)) if pencilled else cells)
    own = None if draft.numeric or alphabet == alphabets.standard(size) else alphabet
    value = {cell: _mask(cell, alphabet, pencilled) for cell in set(cells)}
    if wrong := [cells.index(cell) for cell, mask in value.items() if mask is None]:
        raise _wrong_symbol(draft, min(wrong), alphabet)
    return Puzzle.from_marks([value[cell] or 0 for cell in cells], geometry, own)


def keeps_clues(grid: Sequence[str], puzzle: Sequence[str], share: float = 1) -> bool:
    """Whether the grid has the puzzle's clues in their places, or at least that share of them."""
    kept = [a == b for a, b in zip(grid, puzzle, strict=False) if not alphabets.is_blank(b)]
    return len(grid) == len(puzzle) and sum(kept) >= share * len(kept) > 0


def completes(grid: Sequence[str], puzzle: Sequence[str]) -> bool:
    """Whether the grid is full and is meant as the puzzle's answer, though it may be wrong."""
    is_full = not any(map(alphabets.is_blank, grid))
    return is_full and any(map(alphabets.is_blank, puzzle)) and keeps_clues(grid, puzzle, 0.75)


def is_region_map(cells: Sequence[str]) -> bool:
    """Whether these label a jigsaw's regions: no blanks, and most cells equal a neighbour."""
    size, labels = isqrt(len(cells)), set(cells)
    if (
        not size * size == len(cells) > 1
        or abs(len(labels) - size) > 1
        or not all(map(str.isalnum, labels))
    ):
        return False
    if max(map(cells.count, labels)) > size + size // 2:  # zeros for blanks
        return False
    alike = sum(map(operator.eq, cells, cells[1:])) + sum(map(operator.eq, cells, cells[size:]))
    return alike >= len(cells) * 2 // 3


def doubt_about_symbols(draft: Draft, puzzle: Puzzle) -> str | None:
    """In a 16x16 without a 0 or a G, the one symbol that is missing could be either."""
    if draft.size != 16 or draft.numeric or draft.hints.symbols or puzzle.marks:
        return None
    if puzzle.alphabet != alphabets.standard(16) or 16 in puzzle.cells or "0" in draft.cells:
        return None
    return "neither 0 nor G is among the clues; assumed 1-9A-G (--symbols 0-F is the other way)"


def _plain_line(cells: Sequence[str]) -> bytes:
    """The commonest cells by far need none of the general steps."""
    line = "".join(cells).encode("ascii", "replace")
    return line if len(line) == 81 and all(cells) and not line.strip(b".0123456789") else b""


def _alphabet(draft: Draft, cells: list[str]) -> Alphabet:
    if draft.numeric:
        return alphabets.decimal(draft.size)
    if draft.hints.symbols:
        return alphabets.named(draft.hints.symbols, draft.size)
    alphabet = alphabets.detect(cells, draft.size)
    spaced = not isinstance(draft.cells, str) and len(cells) == len(draft.cells)
    if spaced and alphabet == alphabets.standard(draft.size) and not any(map(str.isalpha, cells)):
        return alphabets.decimal(draft.size)
    if len(alphabet[-1]) > 1 and {"0", "."} <= set(cells) and alphabet[-1] not in cells:
        raise ParseError(f"0 stands beside dots, as if a number; they run from 1 to {draft.size}")
    return alphabet


def _is_pencilled(cells: list[str], size: int) -> bool:
    """A pencil-mark grid has no blanks, and several cells that cannot be one number."""
    several = [cell for cell in cells if len(cell) > 1]
    blanks = {cell for cell in cells if alphabets.is_blank(cell)} - {"0", "X"}
    if blanks and (blanks != {"_"} or cells.count("_") >= len(several)):
        return False
    if size <= 9:
        return bool(several) and "0" not in cells
    return sum(len(cell) > 2 or not cell.isdecimal() or int(cell) > size for cell in several) > 1


def _mask(cell: str, alphabet: Alphabet, pencilled: bool) -> int | None:
    """The candidates that a cell allows, or None if it is not a cell."""
    if len(alphabet[-1]) > 1:
        cell = cell.lstrip("0")  # 07 is 7
    if cell in alphabet:
        return 1 << alphabet.index(cell)
    if pencilled and cell == "_":  # a square with no candidate left
        return 0
    if pencilled:
        fits = len(set(cell)) == len(cell) and set(cell) <= set(alphabet)
        return sum(1 << alphabet.index(symbol) for symbol in cell) if fits else None
    return (1 << len(alphabet)) - 1 if alphabets.is_blank(cell) else None


def _slot_marks(slots: str, size: int) -> list[int]:
    """Each square has `size` slots, which hold their own digit or a blank."""
    marks = [0] * (size * size)
    for place, slot in enumerate(slots):
        square, digit = divmod(place, size)
        if slot == SYMBOLS[digit]:
            marks[square] |= 1 << digit
        elif not alphabets.is_blank(slot):
            raise ParseError(
                f"{len(slots)} cells are too many for a grid (25x25 at most), and as candidates, "
                f"character {place + 1} should be {SYMBOLS[digit]} or a blank, not {slot!r}"
            )
    return marks


def _wrong_length(draft: Draft) -> str:
    found, expected = len(draft.cells), draft.size**2
    number = isinstance(draft.cells, str) and draft.cells.isdigit() and "0" in draft.cells[1:]
    if number and draft.cells[0] != "0" and expected - 20 < found < expected:
        return (
            f"{found} digits, expected {expected}; leading zeros may have been dropped when a "
            "spreadsheet read the puzzle as a number"
        )
    return f"{found} cells, expected {expected}"


def _wrong_symbol(draft: Draft, index: int, alphabet: Alphabet) -> ParseError:
    cell, (row, column) = draft.cells[index][:12], divmod(index, draft.size)
    in_rows = len(draft.lines) > 1 or draft.numeric
    place = f"in row {row + 1}, column {column + 1}" if in_rows else f"at character {index + 1}"
    if cell.upper() in _LOOK_ALIKES:
        cause = f"letter {cell} {place}; did you mean the digit {_LOOK_ALIKES[cell.upper()]}?"
    else:
        cause = (
            f"{cell!r} {place} is neither a blank nor a digit from {alphabet[0]} to {alphabet[-1]}"
        )
    return ParseError(cause, None, draft.lines[row % len(draft.lines)])
