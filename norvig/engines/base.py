"""The one question that every engine answers: how many solutions up to a limit, and one of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from ..chunk import Chunk
from ..puzzle import Puzzle
from ..results import TIMED_OUT


class Answer(NamedTuple):
    found: int  # how many solutions, at most the limit; or TIMED_OUT
    solution: Puzzle | None
    guesses: int


class Answers(NamedTuple):
    """The same for each row of a chunk."""

    counts: array[int]
    solutions: bytes  # a line for each row, which means nothing where there is no solution

    def are_alike(self) -> bool:
        """Whether every row has the same count, as in most chunks. This is quick to tell."""
        return self.counts.tobytes() == self.counts[:1].tobytes() * len(self.counts)

    def unsolved(self) -> list[int]:
        """The rows for which no solution was found."""
        if not self.counts or (self.counts[0] > 0 and self.are_alike()):
            return []
        return [row for row, found in enumerate(self.counts) if found <= 0]


class Engine(ABC):
    name: str

    @abstractmethod
    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        """Stops at `limit` solutions, or after `timeout` seconds."""

    @abstractmethod
    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        """Every solution. Raises TimeoutError once `timeout` seconds have passed."""

    def answer_all(self, chunk: Chunk, limit: int, timeout: float | None) -> Answers:
        """The same as `answer` for each puzzle. The time limit is for each, too."""
        counts, solutions = array("q"), []
        for puzzle in chunk:
            found, solution, _ = self.answer(puzzle, limit, timeout)
            counts.append(found)
            solutions.append(solution or puzzle)
        return Answers(counts, Chunk.of(solutions).cells)

    def __str__(self) -> str:
        return self.name


def tally(solutions: Iterator[Puzzle], limit: int) -> tuple[int, Puzzle | None]:
    """Count some solutions as an `Answer` does, and keep the first."""
    found, first = 0, None
    try:
        for solution in solutions:
            found, first = found + 1, first or solution
            if found == limit:
                break
    except TimeoutError:
        return TIMED_OUT, None
    return found, first
