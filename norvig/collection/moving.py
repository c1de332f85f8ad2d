"""Applying a symmetry to a whole row: to its puzzle, and to each field that is a grid of it.

An answer, a model's prediction or a player's entries move with the puzzle, and stay spelled as
they were. Other text stays as it is, even if it quotes another puzzle.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from ..errors import ParseError
from ..formats import read_field
from ..puzzle import FROM_TEXT, Puzzle
from ..records.chunk import Chunk, Table
from ..records.columns import ENTRIES, Column, is_answer_name
from ..text.alphabets import BLANKS, Alphabet, decimal, standard
from .symmetry import Symmetry, apply, refusal

_BLANKS = ("0", "-1", "NONE", "NAN")  # among numbers
_IS_FILLED = bytes(byte > 0 for byte in FROM_TEXT)  # from a symbol to 1, and from a blank to 0


def move_rows(chunk: Chunk, symmetries: Sequence[Symmetry]) -> Chunk:
    """Each row under its own symmetry."""
    mover = _Mover(chunk, symmetries)
    table = chunk.table or Table(puzzle_columns=())
    own = table.puzzle_columns
    fields = {
        name: mover.column(column, is_certain=name in (*own, ENTRIES) or is_answer_name(name))
        for name, column in chunk.fields.items()
    }
    for names in (own, *table.other_grids):
        if len(names) > 1:  # a column for each square
            grids = list(map(list, zip(*(fields[name] for name in names), strict=True)))
            moved = mover.column(grids, is_certain=names == own)
            fields |= zip(names, map(list, zip(*moved, strict=True)), strict=True)
    cells = b"\n".join([*map(apply, symmetries, mover.lines), b""])
    return chunk.replace(cells=cells, fields=fields, originals=None)


class _Mover:
    """Its methods return a row's value, moved if it is a grid of that row's puzzle.

    `is_certain` says that any grid in the value is one, however little it is like the puzzle.
    """

    def __init__(self, chunk: Chunk, symmetries: Sequence[Symmetry]) -> None:
        self.chunk, self.symmetries = chunk, symmetries
        self.lines = chunk.cells.split()
        self.size, self.squares = chunk.geometry.size, chunk.geometry.size**2
        self.alphabet = chunk.alphabet or standard(self.size)
        symbols = "".join(self.alphabet)
        cell = f"[{symbols}{re.escape(BLANKS)}]"
        full = f"(?<![^\\W_])[{symbols}0]{{{self.squares}}}(?![^\\W_])"  # a full stop may follow it
        self.word = re.compile(f"{full}|(?<!{cell}){cell}{{{self.squares}}}(?!{cell})", re.I)
        self.spellings = [
            (re.compile(r"\d+|\."), decimal(self.size)),
            (re.compile(f"[{symbols}.0]", re.I), self.alphabet),
        ]

    def column(self, column: Column, is_certain: bool) -> Column:
        values = list(column)
        if set(map(type, values)) == {str}:
            lengths = set(map(len, values))
            if max(lengths) < self.squares:
                return column
            if is_certain and lengths == {self.squares} and self._is_standard("".join(values)):
                moved = map(apply, self.symmetries, map(str.encode, values))
                return list(map(bytes.decode, moved))
        return [self.value(value, row, is_certain) for row, value in enumerate(values)]

    def value(self, value: Any, row: int, is_certain: bool) -> Any:
        if isinstance(value, str):
            return self.text(value, row, is_certain) if len(value) >= self.squares else value
        if isinstance(value, dict) and len(value) < self.squares:
            return {key: self.value(inner, row, is_certain) for key, inner in value.items()}
        if type(value) is int and len(str(value)) == self.squares:
            moved = self.text(str(value), row, is_certain)
            return moved if moved.startswith("0") else int(moved)
        if not isinstance(value, list | dict):
            return value
        leaves = list(_leaves(value))
        if len(leaves) == self.squares and all(map(_is_a_cell, leaves)):
            has_letters = any(isinstance(cell, str) and cell.isupper() for cell in leaves)
            alphabet = self.alphabet if has_letters else decimal(self.size)
            return _shaped_like(value, iter(self.cells(leaves, alphabet, row, is_certain)))
        if len(leaves) == self.squares * self.size and all(map(_is_a_cell, leaves)):
            return _shaped_like(value, self.slots(leaves, row))
        if len(value) in (self.size, self.squares) and (grid := self._read(value)):
            moved_grid = self.grid(grid, row, is_certain)
            return value if moved_grid is grid else moved_grid.rows()
        if isinstance(value, list):  # such as several answers
            return [self.value(item, row, is_certain) for item in value]
        return value

    def text(self, text: str, row: int, is_certain: bool) -> str:
        moved, words = self.word.subn(lambda word: self.one_word(word[0], row, is_certain), text)
        if words:
            return moved
        for cell, alphabet in self.spellings:  # spaced, bracketed or drawn in a frame
            if len(cells := cell.findall(text)) == self.squares:
                moved_cells = self.cells(cells, alphabet, row, is_certain)
                pieces = zip_longest(cell.split(text), moved_cells, fillvalue="")
                return "".join(chain.from_iterable(pieces))
        if grid := self._read(text):
            moved_grid = self.grid(grid, row, is_certain)
            return text if moved_grid is grid else str(moved_grid).split()[0]
        return text

    def one_word(self, word: str, row: int, is_certain: bool) -> str:
        if self._is_standard(word):
            return self.line(word.encode(), row, is_certain).decode()
        return "".join(self.cells(list(word), self.alphabet, row, is_certain))

    def cells(self, cells: list[Any], alphabet: Alphabet, row: int, is_certain: bool) -> list[Any]:
        """Numbers or symbols, one for each square. Each blank stays what it was."""
        order, _ = self.symmetries[row]
        typed = [str(cell).strip().upper().removesuffix(".0") for cell in cells]
        from_zero = tuple(map(str, range(self.size)))  # as the labels of a data set often are
        if set(typed) == set(from_zero) and _is_grid_of(
            self._line(typed, from_zero), self.lines[row]
        ):
            alphabet = from_zero
        elif not any(isinstance(cell, str) for cell in cells) and set(typed) - {
            *alphabet,
            *_BLANKS,
        }:
            return [cells[n] for n in order]  # something else about each square, such as a flag
        line = self._line(typed, alphabet)
        moved = self.line(line, row, is_certain)
        if moved is line:
            return cells
        pairs = zip(order, moved.translate(FROM_TEXT), strict=True)
        return [type(cells[n])(alphabet[digit - 1]) if digit else cells[n] for n, digit in pairs]

    def slots(self, slots: list[Any], row: int) -> Iterator[Any]:
        """A value for each digit of each square, as in one-hot labels."""
        order, names = self.symmetries[row]
        renamed = self.chunk.geometry.symbols.encode().translate(names)
        digits = sorted(range(self.size), key=renamed.__getitem__)  # the old digit for each new one
        return (slots[square * self.size + digit] for square in order for digit in digits)

    def grid(self, grid: Puzzle, row: int, is_certain: bool) -> Puzzle:
        line = grid.text()
        moved = self.line(line, row, is_certain)
        if moved is line:
            return grid
        if grid.marks:
            reason = "a field holds pencil marks, and only digits can be moved"
            raise refusal(self.chunk[row : row + 1], "move", reason)
        return grid.with_cells(moved.translate(FROM_TEXT))

    def line(self, line: bytes, row: int, is_certain: bool) -> bytes:
        """The same object, if the grid is not this puzzle's."""
        clues, symmetry = self.lines[row], self.symmetries[row]
        if _is_mask_of(line, clues):
            return bytes(map(line.__getitem__, symmetry[0]))
        return apply(symmetry, line) if is_certain or _is_grid_of(line, clues) else line

    def _line(self, typed: list[str], alphabet: Alphabet) -> bytes:
        symbol_of = {"0": "0"} | dict(zip(alphabet, self.chunk.geometry.symbols, strict=True))
        return "".join(symbol_of.get(cell, ".") for cell in typed).encode()

    def _is_standard(self, text: str) -> bool:
        """Whether `apply` can take the text as it is: its digits are ours, and count from 1."""
        if "0" in text and self.chunk.geometry.symbols[-1] not in text:
            return False
        usual = (self.chunk.geometry.symbols + ".0").encode()
        return self.chunk.alphabet is None and not text.encode(errors="replace").translate(
            None, usual
        )

    def _read(self, value: Any) -> Puzzle | None:
        try:
            return read_field(value, self.chunk.geometry, self.chunk.alphabet)
        except ParseError:
            return None


def _is_grid_of(grid: bytes, puzzle: bytes) -> bool:
    """Whether it has every clue of the puzzle, or is an attempt at it that has lost some.

    An attempt fills most of the blanks. A puzzle's parent, which shares most clues, does not.
    """
    digits, clues = grid.translate(FROM_TEXT), puzzle.translate(FROM_TEXT)
    differences = int.from_bytes(digits, "big") ^ int.from_bytes(clues, "big")
    lost = differences & int.from_bytes(puzzle.translate(_IS_FILLED), "big") * 0xFF
    lost_clues = len(clues) - lost.to_bytes(len(clues), "big").count(0)
    blanks = clues.count(0)
    is_attempt = digits.count(0) <= blanks / 2 and lost_clues <= (len(clues) - blanks) / 2
    return lost_clues == 0 or is_attempt


def _is_mask_of(grid: bytes, puzzle: bytes) -> bool:
    """Whether it has a 1 at each clue, or at each blank. Its ones are then no digits to rename."""
    if grid.strip(b"01") or grid.count(b"1") ** 2 <= len(grid):
        return False
    ones, clues = grid.translate(FROM_TEXT), puzzle.translate(_IS_FILLED)
    return ones == clues or all(one != clue for one, clue in zip(ones, clues, strict=True))


def _is_a_cell(value: Any) -> bool:
    return not isinstance(value, dict) and (not isinstance(value, str) or len(value.strip()) <= 4)


def _leaves(value: Any) -> Iterator[Any]:
    """The items of nested lists, in order."""
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _shaped_like(value: Any, cells: Iterator[Any]) -> Any:
    return [_shaped_like(item, cells) for item in value] if isinstance(value, list) else next(cells)
