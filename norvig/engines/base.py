"""The one question that every engine answers: how many solutions up to a limit, and one of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..puzzle import Puzzle
from ..reading.records import Run

TIMED_OUT = -1


class Answer(NamedTuple):
    found: int  # how many solutions, at most the limit; or TIMED_OUT
    solution: Puzzle | None
    guesses: int


class Answers(NamedTuple):
    """The same for a run of classic puzzles."""

    counts: Sequence[int]
    solutions: bytes  # a line for each puzzle, as in a Run; meaningless where there is none


class Engine(ABC):
    name: str

    @abstractmethod
    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        """Stops at `limit` solutions, or after `timeout` seconds."""

    @abstractmethod
    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        """Every solution. Raises TimeoutError once `timeout` seconds have passed."""

    def answer_all(self, grids: bytes, limit: int, timeout: float | None) -> Answers:
        """`grids` are lines as in a Run, and the time limit is for each."""
        answers = [(puzzle, self.answer(puzzle, limit, timeout)) for puzzle in Run(grids)]
        lines = [(answer.solution or puzzle).text() + b"\n" for puzzle, answer in answers]
        return Answers([answer.found for _, answer in answers], b"".join(lines))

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
