"""Checking the answers that were timed, after the clock has stopped."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .. import verify
from ..batch.faults import what_is_wrong
from ..batch.solve import answer_all, solve_one, verdicts
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import CAUSES, TIMED_OUT, Verdict

_SECONDS_TO_EXPLAIN = 1  # spent on solving, only to say where a wrong answer goes wrong


class Failure(NamedTuple):
    """Why a puzzle does not count as solved.

    The verdict is wrong, error, missing or timeout; or unsolvable or invalid, where the solver
    rightly found no solution.
    """

    verdict: Verdict
    cause: str = ""
    attempt: Puzzle | None = None  # a wrong grid; it is put into words only if it is reported

    def describe(self, puzzle: Puzzle) -> str:
        """What went wrong with this puzzle, in words."""
        if self.attempt:
            result = solve_one(puzzle, timeout=_SECONDS_TO_EXPLAIN)
            solution = result.solution if result.verdict == Verdict.UNIQUE else None
            return what_is_wrong(puzzle, self.attempt, solution)
        return self.cause or CAUSES[self.verdict]


TIMEOUT = Failure(Verdict.TIMEOUT)
NO_SOLUTION = Failure(Verdict.WRONG, "it found no solution, but there is one")
RULED_OUT = Failure(Verdict.UNSOLVABLE, "there is no solution under its own constraints")


def failures(
    puzzles: Chunk, answers: bytes, gridless: Mapping[int, Failure], engine: str, timeout: float
) -> dict[int, Failure]:
    """The rows that the answers do not solve. `gridless` says why some of them are no grids.

    The trusted `engine` decides whether a puzzle has a solution to be found.
    """
    attempts = Chunk(answers, puzzles.geometry, puzzles.alphabet)
    failed = {
        row: gridless.get(row) or Failure(Verdict.WRONG, attempt=attempts.puzzle(row))
        for row in verify.unsolved(puzzles, answers)
    }
    if rows := [row for row, failure in failed.items() if _may_mean_none(failure)]:
        suspects = puzzles.take(rows)
        trusted = answer_all(suspects, 1, engine, timeout)
        for row, verdict in zip(rows, verdicts(suspects, trusted, 1), strict=True):
            if verdict in (Verdict.UNSOLVABLE, Verdict.INVALID):
                failed[row] = Failure(verdict)
            elif verdict == Verdict.TIMEOUT:
                failed[row] = Failure(
                    Verdict.MISSING, "it found no solution, and nor did we in time"
                )
    return failed


def miscounts(puzzles: Chunk, counts: list[int], limit: int, timeout: float) -> dict[int, Failure]:
    """The rows where a strategy counted one solution and there are several, or the reverse."""
    trusted = answer_all(puzzles, limit, "auto", timeout).counts
    return {
        row: Failure(
            Verdict.WRONG, f"it counted {_in_words(found)}, but the puzzle has {_in_words(right)}"
        )
        for row, (found, right) in enumerate(zip(counts, trusted, strict=True))
        if found > 0 and right not in (found, 0, TIMED_OUT)
    }


def _may_mean_none(failure: Failure) -> bool:
    """Whether the answer was less than a full grid, which may mean "there is no solution"."""
    return failure.verdict == Verdict.WRONG and (
        failure.attempt is None or 0 in failure.attempt.cells
    )


def _in_words(count: int) -> str:
    return "one solution" if count == 1 else "several solutions"
