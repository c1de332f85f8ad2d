"""What solving says about a puzzle."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from ..puzzle import Puzzle
from ..text.english import first_few

# A column of solution counts has this in a row whose time ran out. Everywhere else, work on one
# puzzle raises TimeoutError, and the step that catches it gives that row `Verdict.TIMEOUT`.
TIMED_OUT = -1


class Verdict(str, Enum):
    """What became of a puzzle. Each is a string, and is compared, shown and written as one."""

    UNIQUE = "unique"
    MULTIPLE = "multiple"
    SOLVED = "solved"  # a solution was found, and no other was sought
    INVALID = "invalid"  # clues clash
    UNSOLVABLE = "unsolvable"
    TIMEOUT = "timeout"
    UNREADABLE = "unreadable"
    UNSOUND = "unsound"  # a user's solver took a wrong step
    UNCHECKED = "unchecked"  # a user's solver found no solution, and that was not confirmed in time
    CAPPED = "capped"  # a trace reached its limit of events
    WRONG = "wrong"  # a timed solver's answer does not solve the puzzle
    ERROR = "error"  # a timed solver raised an exception, or its process died
    MISSING = "missing"  # a timed solver gave no answer

    __str__ = str.__str__
    __repr__ = str.__repr__
    __format__ = str.__format__  # type: ignore[assignment]


# The verdicts that say something is wrong with a puzzle, in words.
CAUSES: dict[str, str] = {
    Verdict.MULTIPLE: "more than one solution",
    Verdict.INVALID: "clues clash",
    Verdict.UNSOLVABLE: "no clues clash, but there is no solution",
    Verdict.TIMEOUT: "no answer within the time limit",
}


class Result(NamedTuple):
    """A puzzle with its `solution` (or None), its `verdict`, and the `source` it came from.

    The verdict is unique, multiple, solved (one was found, and no more sought), invalid (clues
    clash), unsolvable or timeout.
    """

    puzzle: Puzzle
    solution: Puzzle | None
    verdict: Verdict

    @property
    def source(self) -> str | None:
        return self.puzzle.source

    def __repr__(self) -> str:
        return f"<Result {self.verdict} {self.solution or self.puzzle}>"


def verdict_of(found: int, limit: int) -> Verdict:
    """The verdict of a search that `found` so many solutions, and would have stopped at `limit`."""
    if found == TIMED_OUT:
        return Verdict.TIMEOUT
    if found == 0:
        return Verdict.UNSOLVABLE
    if limit == 1:
        return Verdict.SOLVED
    return Verdict.UNIQUE if found == 1 else Verdict.MULTIPLE


def cause(puzzle: Puzzle, verdict: str) -> str:
    """What is wrong with a puzzle that has one of the verdicts in CAUSES."""
    return describe_clashes(puzzle) if verdict == Verdict.INVALID else CAUSES[verdict]


def describe_clashes(grid: Puzzle) -> str:
    """The first few rules that a grid breaks, in words, and how many more there are."""
    clashes = grid.conflicts()
    return first_few(map(str, clashes), len(clashes))
