"""Puzzles in bulk, and their answers in bulk.

A Python object costs more than solving an easy puzzle. So classic puzzles travel from the reader,
through the kernel, to the writer as one block of bytes, and become objects only if someone asks.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

from .errors import Notice, ParseError, locate
from .geometry import CLASSIC, Geometry
from .puzzle import Puzzle, Record
from .results import Result, verdict_of_solved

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
        record = line if self.records is None else self.records[index]
        return Puzzle.from_text(line, locate(self.name, self.numbers[index]), record)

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


class Answers:
    """A `Result` for each puzzle of a batch, made when it is asked for.

    `counts` says how many solutions each puzzle has, up to the `limit`, or TIMED_OUT. `solutions`
    has one for each, which means nothing where there is none.
    """

    def __init__(self, puzzles: Batch, counts: array[int], solutions: Batch, limit: int) -> None:
        self.puzzles = puzzles
        self.counts = counts
        self.solutions = solutions
        self.limit = limit

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[Result]:
        return map(self.result, range(len(self)))

    def result(self, index: int) -> Result:
        puzzle, solutions = self.puzzles.puzzle(index), self.solutions
        solution = solutions.line(index) if solutions.lines else solutions.puzzle(index)
        return Result(puzzle, solution, self.counts[index], self.limit, puzzle.source)

    def all_alike(self) -> bool:
        """Whether every puzzle has the same count, as in most batches. This is quick to tell."""
        return self.counts == self.counts[:1] * len(self)

    def verdicts(self) -> Counter[str]:
        """How many puzzles got each verdict."""
        if self and self.all_alike() and self.counts[0] > 0:
            return Counter({verdict_of_solved(self.counts[0], self.limit): len(self)})
        return Counter(
            verdict_of_solved(found, self.limit) if found > 0 else self.result(index).verdict
            for index, found in enumerate(self.counts)
        )
