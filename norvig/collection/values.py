"""Moving the value of one field with its puzzle.

A grid of the puzzle moves in place: each cell keeps its spelling and its type, and all around it
stays. What is surely no such grid stays too. Anything else raises `Unmovable`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Any

from ..batch.prose import find_grids, line_of, with_replaced, without_grids
from ..errors import ParseError
from ..formats import read_field
from ..puzzle import FROM_TEXT
from ..records.chunk import Chunk
from ..text.alphabets import Alphabet, decimal, standard
from . import evidence
from .symmetry import Symmetry, apply


class Unmovable(Exception):
    """A value may be a grid of the puzzle, and cannot be moved. The argument says why."""


_UNCLEAR_LAYOUT = "holds a grid of the puzzle in a layout that cannot be moved in place"
_UNCLEAR_OWNER = "holds a grid that may or may not be this puzzle's"


class Mover:
    """Moves values under one row's symmetry. `puzzle` is that row's line, before it is moved.

    `is_answer` says that any grid in a value is the puzzle's, however little it is like it.
    """

    def __init__(self, chunk: Chunk, puzzle: bytes, symmetry: Symmetry, is_answer: bool) -> None:
        self.chunk, self.puzzle, self.is_answer = chunk, puzzle, is_answer
        self.order, self.names = self.symmetry = symmetry
        self.size, self.squares = chunk.geometry.size, chunk.squares
        self.alphabet = chunk.alphabet or standard(self.size)

    def value(self, value: Any) -> Any:
        """The value with each grid of the puzzle in it moved."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, bytes):
            return self.text(value.decode("latin-1")).encode("latin-1")
        if type(value) is int and len(str(value)) >= self.squares:
            return _as_number(self.text(str(value)))
        return self.collection(value) if isinstance(value, list | tuple | dict) else value

    def text(self, text: str) -> str:
        """The text with the cells of each grid of the puzzle replaced, and nothing else."""
        if len(text) < self.squares * 3 / 4:
            return text
        grids, rest = find_grids(text, self.alphabet)
        self.check_has_no_grid(without_grids(rest))
        changes: list[tuple[int, int, str]] = []
        for cells, starts, alphabet in grids:
            moved = self.cells(cells, alphabet)
            if isinstance(cells, str):  # one word, which is quicker to replace whole
                cells, starts, moved = [cells], starts[:1], ["".join(moved)]
            pairs = zip(starts, cells, moved, strict=True)
            changes += [(start, start + len(old), new) for start, old, new in pairs]
        return with_replaced(text, changes)

    def collection(self, value: Any) -> Any:
        """A list or a dict: as one grid if it has a value for each square or row, else by item."""
        leaves = list(_leaves(value, (self.size, self.squares)))
        are_cells = all(map(_is_a_cell, leaves))
        if are_cells and len(leaves) == self.squares:
            return _shaped_like(value, iter(self.square_values(leaves, value)))
        if len(leaves) == self.squares * self.size and all(isinstance(n, Real) for n in leaves):
            return _shaped_like(value, self.digit_scores(leaves, len(value) == self.squares))
        if len(leaves) == self.size and (rows := self.rows(leaves)):
            return _shaped_like(value, iter(rows))
        if isinstance(value, dict):
            moved: Any = {key: self.value(item) for key, item in value.items()}
        else:
            moved = type(value)(map(self.value, value))
        if moved == value and len(leaves) >= self.size:
            self.check_has_no_grid(value)
            if are_cells and len(value) == self.squares:  # such as each square's candidates
                raise Unmovable(_UNCLEAR_LAYOUT)
        return moved

    def rows(self, rows: list[Any]) -> list[Any] | None:
        """A text or a number for each row, moved. None if they are not the rows of a grid."""
        if not all(type(row) in (str, int) and "\n" not in str(row) for row in rows):
            return None
        text = "\n".join(map(str, rows))
        if len(find_grids(text, self.alphabet)[0]) != 1:
            return None
        pairs = zip(rows, self.text(text).split("\n"), strict=True)
        return [new if isinstance(old, str) else _as_number(new) for old, new in pairs]

    def square_values(self, leaves: list[Any], whole: Any) -> Sequence[Any]:
        """The `leaves` of a list or dict that has one for each square, moved."""
        typed = list(map(_as_typed, leaves))
        has_letters = any(cell.isalpha() and len(cell) == 1 for cell in typed)
        alphabet = self.alphabet if has_letters else decimal(self.size)
        if isinstance(whole, dict):  # only the clues can show that its keys are in reading order
            if evidence.belongs(line_of(typed, alphabet), self.puzzle, self.chunk.geometry):
                return self.cells(leaves, alphabet)
            raise Unmovable(_UNCLEAR_OWNER)
        are_flags = set(typed) in ({"0", "1"}, {"True", "False"}, {"True"}, {"False"})
        if are_flags and (typed.count("1") > self.size or "1" not in typed):
            return [leaves[square] for square in self.order]
        numbers = [cell for cell in typed if cell.replace(".", "").isdecimal()]
        if sum(cell not in ("0", *decimal(self.size)) for cell in numbers) < self.size:
            return self.cells(leaves, alphabet)
        if len(whole) == self.size:  # in rows, so it is about the squares, as a confidence is
            return [leaves[square] for square in self.order]
        raise Unmovable(f"holds {self.squares} numbers, which may be one for each square")

    def digit_scores(self, scores: list[Any], is_by_square: bool) -> Iterator[Any]:
        """A number for each digit of each square, as in one-hot labels, moved."""
        size, symbols = self.size, self.chunk.geometry.symbols
        squares = [scores[start : start + size] for start in range(0, len(scores), size)]
        best = [symbols[s.index(max(s))] if s.count(max(s)) == 1 else "." for s in squares]
        is_ours = evidence.belongs("".join(best).encode(), self.puzzle, self.chunk.geometry)
        if not is_ours and not (self.is_answer and is_by_square):
            raise Unmovable(_UNCLEAR_OWNER)
        renamed = symbols.encode().translate(self.names)
        old_digits = sorted(range(size), key=renamed.__getitem__)  # in the order of the new ones
        return (squares[square][digit] for square in self.order for digit in old_digits)

    def cells(self, cells: Sequence[Any], alphabet: Alphabet) -> Sequence[Any]:
        """A grid's cells, moved if it is the puzzle's. Types and signs for a blank are kept."""
        typed = cells if isinstance(cells, str) else list(map(_as_typed, cells))
        from_zero = tuple(map(str, range(self.size)))  # as the labels of a data set often are
        if set(typed) == set(from_zero) and self._belongs(line_of(typed, from_zero)):
            alphabet = from_zero
        line = line_of(typed, alphabet)
        if evidence.is_mask_of(line, self.puzzle):
            return [cells[square] for square in self.order]
        if not self._must_move(line):
            return cells
        if "".join(typed).islower():
            alphabet = tuple(symbol.lower() for symbol in alphabet)
        moved = zip(self.order, apply(self.symmetry, line).translate(FROM_TEXT), strict=True)
        return [_like(cells[old], alphabet[new - 1]) if new else cells[old] for old, new in moved]

    def check_has_no_grid(self, value: Any) -> None:
        """Raise Unmovable if a grid of the puzzle is in this value, which is to stay as it is."""
        cells = evidence.cells_in(str(value), self.alphabet)
        digits, clues = (len(line.translate(None, b".0")) for line in (cells, self.puzzle))
        if digits < max(self.size, clues * 3 / 4):
            return
        is_mostly_a_grid = len(cells) >= max(self.squares * 3 / 4, len(str(value)) / 4)
        if evidence.shows_clues(cells, self.puzzle) or (self.is_answer and is_mostly_a_grid):
            raise Unmovable(_UNCLEAR_LAYOUT)
        try:
            grid = read_field(value, self.chunk.geometry, self.chunk.alphabet)
        except ParseError:
            return
        if self._must_move(grid.text()):
            raise Unmovable("holds pencil marks" if grid.marks else _UNCLEAR_LAYOUT)

    def _belongs(self, line: bytes) -> bool | None:
        return evidence.belongs(line, self.puzzle, self.chunk.geometry)

    def _must_move(self, line: bytes) -> bool:
        """Whether this grid is the puzzle's. Raises Unmovable if that cannot be told."""
        belongs = self._belongs(line)
        if not belongs and evidence.belongs_by_columns(line, self.puzzle):
            raise Unmovable("holds a grid of the puzzle column by column")
        if belongs is None and not self.is_answer:
            raise Unmovable(_UNCLEAR_OWNER)
        return bool(belongs) or self.is_answer


def _as_typed(cell: Any) -> str:
    return str(cell).strip().removesuffix(".0")


def _like(cell: Any, symbol: str) -> Any:
    """The symbol in place of this cell's own, with the same type and the same spaces around it."""
    if isinstance(cell, str):
        return symbol if len(cell) == 1 else cell.replace(_as_typed(cell), symbol, 1)
    return type(cell)(symbol)


def _as_number(digits: str) -> int:
    if digits.startswith("0"):
        raise Unmovable("holds a grid as a number, which cannot start with a blank")
    return int(digits)


def _is_a_cell(value: Any) -> bool:
    return not isinstance(value, dict) and (isinstance(value, float) or len(str(value).strip()) < 6)


def _leaves(value: Any, lengths: tuple[int, ...]) -> Iterator[Any]:
    """The items of nested lists, in order. A dict counts as a list if it has such a length."""
    if isinstance(value, list | tuple) or (isinstance(value, dict) and len(value) in lengths):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item, lengths)
    else:
        yield value


def _shaped_like(value: Any, leaves: Iterator[Any]) -> Any:
    """Nested lists and dicts like this value, which has no other dicts, with these leaves."""
    if isinstance(value, dict):
        return {key: _shaped_like(item, leaves) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_shaped_like(item, leaves) for item in value)
    return next(leaves)
