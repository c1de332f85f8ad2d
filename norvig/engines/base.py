"""The one question that every engine answers: how many solutions up to a limit, and one of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import TIMED_OUT


class Answer(NamedTuple):
    """What an engine found for one puzzle."""

    found: int  # how many solutions, at most the limit
    solution: Puzzle | None
    guesses: int


class OutOfTime(TimeoutError):
    """An engine had no answer within its time limit, after so many `guesses`."""

    def __init__(self, seconds: float | None, guesses: int = 0) -> None:
        super().__init__(f"no answer within {seconds:g} seconds")
        self.seconds, self.guesses = seconds, guesses

    def __reduce__(self) -> tuple[type[OutOfTime], tuple[float | None, int]]:
        return OutOfTime, (self.seconds, self.guesses)


class Answers(NamedTuple):
    """What an engine found for each row of a chunk."""

    counts: array[int]  # how many solutions, at most the limit; or TIMED_OUT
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
        """Count solutions up to `limit`. Raises OutOfTime after `timeout` seconds."""

    @abstractmethod
    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        """Every solution. Raises TimeoutError once `timeout` seconds have passed."""

    def answer_all(self, chunk: Chunk, limit: int, timeout: float | None) -> Answers:
        """Count each puzzle's solutions up to `limit`, within `timeout` seconds for each."""
        counts, solutions = array("q"), []
        for puzzle in chunk:
            try:
                found, solution, _ = self.answer(puzzle, limit, timeout)
            except TimeoutError:
                found, solution = TIMED_OUT, None
            counts.append(found)
            solutions.append(solution or puzzle)
        return Answers(counts, Chunk.of(solutions).cells)

    def label(self, geometry: Geometry) -> str:
        """What a summary calls it, when it has worked on this geometry."""
        return self.name

    def __str__(self) -> str:
        return self.name


def tally(
    solutions: Iterator[Puzzle], limit: int, timeout: float | None, guesses: Callable[[], int]
) -> Answer:
    """Count solutions up to the limit, and keep the first. `guesses` is asked at the end."""
    found, first = 0, None
    try:
        for solution in solutions:
            found, first = found + 1, first or solution
            if found == limit:
                break
    except TimeoutError:
        raise OutOfTime(timeout, guesses()) from None
    return Answer(found, first, guesses())
