"""What solving says about a puzzle."""

from __future__ import annotations

from typing import Any

from .puzzle import Puzzle

TIMED_OUT = -1  # in place of a number of solutions

# The verdicts that say something is wrong, in words.
CAUSES = {
    "multiple": "more than one solution",
    "invalid": "clues clash",
    "unsolvable": "no clues clash, but there is no solution",
    "timeout": "no answer within the time limit",
}


class Result:
    """A puzzle with its `solution` (or None), its `verdict`, and the `source` it came from."""

    __slots__ = ("_found", "_limit", "_puzzle", "_solution", "_source")

    def __init__(
        self,
        puzzle: Puzzle | bytes,
        solution: Puzzle | bytes | None,
        found: int,
        limit: int,
        source: str | None,
    ) -> None:
        """The search `found` so many solutions, and would have stopped at the `limit`.

        A classic grid may be given as its line of text. Stored pickles call this too.
        """
        self._puzzle = Puzzle.from_text(puzzle, source) if isinstance(puzzle, bytes) else puzzle
        self._solution = solution if found > 0 else None
        self._found = found
        self._limit = limit
        self._source = source

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    @property
    def solution(self) -> Puzzle | None:
        if isinstance(self._solution, bytes):
            return self._puzzle.with_cells(Puzzle.from_text(self._solution).cells)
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


def verdict_of_solved(found: int, limit: int) -> str:
    return "solved" if limit == 1 else "unique" if found == 1 else "multiple"
