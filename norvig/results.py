"""What solving says about a puzzle."""

from __future__ import annotations

from typing import NamedTuple

from .puzzle import Puzzle
from .words import first_few

TIMED_OUT = -1  # in place of a number of solutions

# The verdicts that say something is wrong, in words.
CAUSES = {
    "multiple": "more than one solution",
    "invalid": "clues clash",
    "unsolvable": "no clues clash, but there is no solution",
    "timeout": "no answer within the time limit",
}


class Result(NamedTuple):
    """A puzzle with its `solution` (or None), its `verdict`, and the `source` it came from.

    The verdict is unique, multiple, solved (one was found, and no more sought), invalid (clues
    clash), unsolvable or timeout.
    """

    puzzle: Puzzle
    solution: Puzzle | None
    verdict: str

    @property
    def source(self) -> str | None:
        return self.puzzle.source

    def __repr__(self) -> str:
        return f"<Result {self.verdict} {self.solution or self.puzzle}>"


def verdict_of(found: int, limit: int) -> str:
    """The verdict of a search that `found` so many solutions, and would have stopped at `limit`."""
    if found == TIMED_OUT:
        return "timeout"
    if found == 0:
        return "unsolvable"
    if limit == 1:
        return "solved"
    return "unique" if found == 1 else "multiple"


def cause(puzzle: Puzzle, verdict: str) -> str:
    """What is wrong with a puzzle that has one of the verdicts in CAUSES."""
    return describe_clashes(puzzle) if verdict == "invalid" else CAUSES[verdict]


def describe_clashes(grid: Puzzle) -> str:
    clashes = grid.conflicts()
    return first_few(map(str, clashes), len(clashes))
