"""What solving says about a puzzle."""

from __future__ import annotations

from dataclasses import dataclass

from .puzzle import Puzzle

TIMED_OUT = -1  # in place of a number of solutions

# The verdicts that say something is wrong, in words.
CAUSES = {
    "multiple": "more than one solution",
    "invalid": "clues clash",
    "unsolvable": "no clues clash, but there is no solution",
    "timeout": "no answer within the time limit",
}


@dataclass(frozen=True)
class Result:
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


def verdict_of(found: int, limit: int, has_clash: bool = False) -> str:
    """The verdict of a search that `found` so many solutions, and would have stopped at `limit`."""
    if has_clash:
        return "invalid"
    if found <= 0:
        return "timeout" if found == TIMED_OUT else "unsolvable"
    if limit == 1:
        return "solved"
    return "unique" if found == 1 else "multiple"
