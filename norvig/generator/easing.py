"""Putting clues back into a puzzle that came out too hard. It stays proper, whichever they are."""

from __future__ import annotations

from bisect import bisect_left

from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from .digging import Plan, with_clues
from .judging import rated
from .request import Request


def eased(request: Request, plan: Plan, puzzle: Puzzle, time_limit: TimeLimit) -> Puzzle:
    """The puzzle with the last clues that it lost, as few as bring it down to the band."""
    if request.band.is_open:
        return puzzle
    removed = [orbit for orbit in reversed(plan.order) if not puzzle.cells[orbit[0]]]

    def restored(count: int) -> Puzzle:
        return with_clues(puzzle, plan.start, removed[:count])

    def is_easy_enough(count: int) -> bool:
        return not request.band.is_exceeded_by(rated(request, restored(count), time_limit))

    # Never all of them: a full grid is no puzzle.
    return restored(bisect_left(range(len(removed) - 1), True, key=is_easy_enough))
