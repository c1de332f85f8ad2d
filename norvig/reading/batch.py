"""Puzzles in bulk, and their answers in bulk.

A Python object costs more than solving an easy puzzle. So classic puzzles travel from the reader,
through the kernel, to the writer as one block of bytes, and become objects only if someone asks.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .. import puzzle as nouns
from ..errors import Notice, ParseError, locate
from ..geometry import CLASSIC, Geometry


class Record:
    """What came with a puzzle in its file. A subclass may work out its fields when asked.

    `text` is the whole record as typed, if its lines hold nothing else and can stand alone.
    `header` must stand above that text, if it is a row of a table.
    """

    def __init__(
        self,
        text: str | None = None,
        fields: Mapping[str, Any] | None = None,
        header: str | None = None,
    ) -> None:
        self.text = text
        self.header = header
        self._fields = fields

    @property
    def fields(self) -> Mapping[str, Any]:
        """Ids, titles, ratings and other columns, by name."""
        return self._fields or {}


class Puzzle(nouns.Puzzle):
    """A grid that is on its way into a chunk."""

    def __init__(self, grid: nouns.Puzzle, line: int, name: str | None, record: Record | None):
        super().__init__(grid.cells, grid.geometry, grid.marks, grid.own_alphabet)
        self.line, self.name, self.record = line, name, record or Record()

    @property
    def source(self) -> str | None:
        return locate(self.name, self.line)


STRIDE = 82  # the bytes of a line: 81 cells and a newline


class Batch:
    """Consecutive puzzles of one geometry. One puzzle is a batch of one.

    If they are all plain (see `Puzzle.is_plain`), `lines` holds them: 81 digits and dots (or
    zeros) for each, then a newline. Otherwise `lines` is empty.

    A batch with no puzzles keeps a reader's `problem` in its place among the others.
    """

    __slots__ = ("_puzzles", "lines", "name", "numbers", "problem", "records")

    def __init__(
        self,
        lines: bytes = b"",
        name: str | None = None,
        numbers: Sequence[int] | None = None,
        records: Sequence[Record] | None = None,
    ) -> None:
        """For each line: its number in the file of that name, and what came with it there."""
        self.lines = lines
        self.name = name
        self.numbers = numbers or range(1, len(lines) // STRIDE + 1)
        self.records = records
        self.problem: ParseError | Notice | None = None
        self._puzzles: Sequence[Puzzle] = ()

    @classmethod
    def of(cls, puzzles: Sequence[Puzzle]) -> Batch:
        """A batch of puzzles that are objects already."""
        plain = all(puzzle.is_plain for puzzle in puzzles)
        batch = cls(b"".join([puzzle.text() + b"\n" for puzzle in puzzles]) if plain else b"")
        batch._puzzles = puzzles
        return batch

    @classmethod
    def reporting(cls, problem: ParseError | Notice) -> Batch:
        batch = cls()
        batch.problem = problem
        return batch

    @property
    def geometry(self) -> Geometry:
        return self._puzzles[0].geometry if self._puzzles else CLASSIC

    def __len__(self) -> int:
        return len(self._puzzles) or len(self.lines) // STRIDE

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.puzzle, range(len(self)))

    def puzzle(self, index: int) -> Puzzle:
        if self._puzzles:
            return self._puzzles[index]
        line = self.line(index)
        record = Record(line.decode()) if self.records is None else self.records[index]
        return Puzzle(nouns.Puzzle.from_text(line), self.numbers[index], self.name, record)

    def line(self, index: int) -> bytes:
        return self.lines[index * STRIDE : (index + 1) * STRIDE - 1]

    def __getitem__(self, span: slice) -> Batch:
        if self._puzzles:
            return Batch.of(self._puzzles[span])
        start, stop, _ = span.indices(len(self))
        records = None if self.records is None else self.records[span]
        lines = self.lines[start * STRIDE : stop * STRIDE]
        return Batch(lines, self.name, self.numbers[span], records)

    def only(self, indexes: Sequence[int]) -> Batch:
        if self._puzzles:
            return Batch.of([self._puzzles[index] for index in indexes])
        lines = b"".join([self.lines[index * STRIDE : (index + 1) * STRIDE] for index in indexes])
        records = self.records and [self.records[index] for index in indexes]
        return Batch(lines, self.name, [self.numbers[index] for index in indexes], records)


# A reader yields this before it waits for more input, so that all pending results come out first.
PAUSE = Batch()
