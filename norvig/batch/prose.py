"""Finding the grids inside a text, such as a prompt or a model's reply, with each cell's place.

The reader takes a whole text for its puzzles. Here the geometry is known already, and the words
around a grid must stay as they are. A grid is one word, or a line for each row, or one unbroken run
of cells such as a printed list. What fits none of these exactly is left in the `rest` of the text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..geometry import SYMBOLS
from ..text.alphabets import BLANKS, Alphabet, decimal

Cell = re.Match[str]

_TAKEN = "\0"  # stands for each character of a grid that has been found, so that places stay true
_ROW_NUMBER = re.compile(r"\W*([0-9]{1,2})[.)|\s]")


class Quoted(NamedTuple):
    """A grid that stands in a text."""

    cells: Sequence[str]  # as typed, in reading order
    starts: Sequence[int]  # where each of them starts in the text
    alphabet: Alphabet

    @property
    def end(self) -> int:
        return self.starts[-1] + len(self.cells[-1])


def line_of(cells: Sequence[str], alphabet: Alphabet) -> bytes:
    """Typed cells as a line of 1-9A-P. A 0 that is no digit stays, and other blanks are dots."""
    symbol_of = _symbols(alphabet)
    return "".join([symbol_of.get(cell, ".") for cell in cells]).encode()


@lru_cache
def _symbols(alphabet: Alphabet) -> dict[str, str]:
    pairs = list(zip(alphabet, SYMBOLS, strict=False))
    return {"0": "0"} | {typed.lower(): ours for typed, ours in pairs} | dict(pairs)


def find_grids(text: str, alphabet: Alphabet) -> tuple[list[Quoted], str]:
    """The grids of this alphabet's size, in their order, and the rest of the text.

    The rest is as long as the text, with a null for each character of those grids.
    """
    found: list[Quoted] = []
    for spelling in _spellings(alphabet):
        for search in spelling.words, spelling.rows, spelling.runs:
            if not spelling.may_be_in(text):
                break
            if grids := list(search(text)):
                found += grids
                text = with_replaced(text, [(g.starts[0], g.end, None) for g in grids])
    return sorted(found, key=lambda grid: grid.starts[0]), text


def with_replaced(text: str, changes: Sequence[tuple[int, int, str | None]]) -> str:
    """The text with each (start, end, new text) put in. They are in order; None blots one out."""
    pieces: list[str] = []
    done = 0
    for start, end, new in changes:
        pieces += text[done:start], _TAKEN * (end - start) if new is None else new
        done = end
    return "".join([*pieces, text[done:]])


def without_grids(rest: str) -> str:
    """The rest that `find_grids` gave, as ordinary text."""
    return re.sub(f"{_TAKEN}+", "\n", rest)


@lru_cache
def _spellings(alphabet: Alphabet) -> list[_Spelling]:
    """The ways to try, in order. Dashes and crosses come last, as they also draw frames."""
    alphabets = dict.fromkeys([alphabet, decimal(len(alphabet))])
    plain = re.sub("[-xX]", "", BLANKS)
    return [_Spelling(symbols, blanks) for blanks in (plain, BLANKS) for symbols in alphabets]


class _Spelling:
    """One way to write a grid's cells: the symbols of an alphabet, and some signs for a blank."""

    def __init__(self, alphabet: Alphabet, blanks: str) -> None:
        self.alphabet, self.size, self.squares = alphabet, len(alphabet), len(alphabet) ** 2
        symbols, blank = "".join(alphabet), re.escape(blanks)
        digit = "[0-9]{1,2}(?![0-9])" if len(alphabet[-1]) > 1 else f"[{symbols}]"
        self._digit = re.compile(digit, re.I)
        self._cell = re.compile(rf"(?<![\w.-])-1(?!\w)|{digit}|[{blank}]", re.I)
        self._no_cells = re.compile(f"[^0-9{symbols}{blank}]+", re.I)
        # A piece is what stands between separators. A colon or `]]` is one too, to end a run.
        self._piece = re.compile(rf"(?<![\w.-])-1(?!\w)|[\w{blank}]+|:|\]\s*\]|{_TAKEN}+")
        any_cell, length = f"[{symbols}{re.escape(BLANKS)}]", f"{{{self.squares}}}"
        full = rf"(?<![^\W_])[{symbols}0]{length}(?![^\W_])"  # a full stop may follow it
        self._word = re.compile(f"{full}|(?<!{any_cell}){any_cell}{length}(?!{any_cell})", re.I)

    def may_be_in(self, text: str) -> bool:
        """A quick test that spares most prose from being searched."""
        if len(text) - text.count(_TAKEN) < self.squares or not self._digit.search(text):
            return False
        return len(self._no_cells.sub("", text)) >= self.squares

    def words(self, text: str) -> Iterator[Quoted]:
        """The grids that are one word each."""
        if len(self.alphabet[-1]) == 1:
            for word in self._word.finditer(text):
                yield Quoted(word[0], range(*word.span()), self.alphabet)

    def rows(self, text: str) -> Iterator[Quoted]:
        """The grids that have a line for each row, perhaps with a frame, labels or a heading."""
        block: list[list[Cell]] = []
        for line in re.finditer(r"[^\r\n]+", text):
            if row := self._row(text, line, len(block)):
                block.append(row)
            elif re.search(rf"[^\W_]|{_TAKEN}", line[0]):  # not just a gap or a part of a frame
                yield from self._grids_of(block)
                block = []
        yield from self._grids_of(block)

    def runs(self, text: str) -> Iterator[Quoted]:
        """The grids whose cells follow one another with nothing but punctuation between."""
        for run in self._runs(text, 0, len(text)):
            if cells := _exactly(self.squares, run):
                yield self._quoted(cells)

    def _row(self, text: str, line: re.Match[str], rows_above: int) -> list[Cell] | None:
        """The cells of the one row that this line holds, if it does."""
        starts = [line.start()]
        number = _ROW_NUMBER.match(text, *line.span())
        if number and (int(number[1]) - rows_above) % self.size <= 1:  # a heading may be above
            starts.append(number.end())
        for start in starts:
            runs = self._runs(text, start, line.end())
            rows = [row for run in runs if (row := _exactly(self.size, run))]
            if len(rows) == 1:
                return rows[0]
        return None

    def _grids_of(self, block: list[list[Cell]]) -> Iterator[Quoted]:
        """The grids that these rows make, if none of them is left over."""
        if len(block) % self.size == 1 and tuple(cell[0] for cell in block[0]) == self.alphabet:
            block = block[1:]  # the numbers of the columns
        if len(block) % self.size == 0:
            for top in range(0, len(block), self.size):
                yield self._quoted([cell for row in block[top : top + self.size] for cell in row])

    def _runs(self, text: str, start: int, end: int) -> Iterator[list[Cell]]:
        """The cells of each stretch of the text that has no other words in it."""
        run: list[Cell] = []
        for piece in self._piece.finditer(text, start, end):
            cells = list(self._cell.finditer(text, *piece.span()))
            if sum(len(cell[0]) for cell in cells) == len(piece[0]):
                run += cells
            elif run:
                yield run
                run = []
        yield run

    def _quoted(self, cells: list[Cell]) -> Quoted:
        return Quoted([cell[0] for cell in cells], [cell.start() for cell in cells], self.alphabet)


def _exactly(number: int, run: list[Cell]) -> list[Cell] | None:
    """The run, if it has so many cells. A full stop after the last of a full run is not one."""
    if len(run) == number + 1 and [cell[0] for cell in run].count(".") == 1 and run[-1][0] == ".":
        return run[:-1]
    return run if len(run) == number else None
