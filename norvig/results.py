"""What solving says about a puzzle, and about a run of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from .engines.base import TIMED_OUT, Answer, Answers
from .puzzle import Puzzle
from .reading.records import STRIDE, Run


class Result:
    """A puzzle with its `solution` (or None), its `verdict`, and the `source` it came from."""

    __slots__ = ("_found", "_limit", "_puzzle", "_solution", "_source")

    # A result from a run keeps its lines as bytes until they are asked for.
    def __init__(
        self,
        puzzle: Puzzle | bytes,
        solution: Puzzle | bytes | None,
        found: int,
        limit: int,
        source: str | None,
    ) -> None:
        self._puzzle = puzzle
        self._solution = solution
        self._found = found
        self._limit = limit
        self._source = source

    @classmethod
    def of(cls, puzzle: Puzzle, answer: Answer, limit: int) -> Result:
        return cls(puzzle, answer.solution, answer.found, limit, puzzle.source)

    def about(self, puzzle: Puzzle) -> Result:
        """The same outcome for an equal puzzle, in that puzzle's symbols and with its source."""
        solution = self.solution and puzzle.with_cells(self.solution.cells)
        return Result(puzzle, solution, self._found, self._limit, puzzle.source)

    @property
    def puzzle(self) -> Puzzle:
        if isinstance(self._puzzle, bytes):
            return Puzzle.from_text(self._puzzle, self._source)
        return self._puzzle

    @property
    def solution(self) -> Puzzle | None:
        if isinstance(self._solution, bytes):
            return Puzzle.from_text(self._solution, self._source) if self._found > 0 else None
        return self._solution

    @property
    def source(self) -> str | None:
        return self._source

    @property
    def found(self) -> int | None:
        """How many solutions the search found before it stopped. None if time ran out."""
        return None if self._found == TIMED_OUT else self._found

    @property
    def verdict(self) -> str:
        """unique, multiple, solved (one was found, and no more sought), invalid (clues clash),
        unsolvable or timeout.
        """
        if self._found > 0:
            return verdict_of_solved(self._found, self._limit)
        if self.puzzle.conflicts():
            return "invalid"
        return "timeout" if self._found == TIMED_OUT else "unsolvable"

    def _key(self) -> tuple[Any, ...]:
        return self.puzzle, self.solution, self.verdict, self._source

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._puzzle, self._solution, self._found, self._limit, self._source)

    def __repr__(self) -> str:
        return f"<Result {self.verdict} {self.solution or self.puzzle}>"


class Results(NamedTuple):
    """The results of a run, still in bulk."""

    run: Run
    answers: Answers
    limit: int

    def at(self, index: int) -> Result:
        line = slice(index * STRIDE, index * STRIDE + 81)
        counts, solutions = self.answers
        source = self.run.source(index)
        return Result(self.run.grids[line], solutions[line], counts[index], self.limit, source)

    def each(self) -> Iterator[Result]:
        return map(self.at, range(len(self.run)))


def verdict_of_solved(found: int, limit: int) -> str:
    return "solved" if limit == 1 else "unique" if found == 1 else "multiple"
