"""Whether a puzzle is of the kind requested, and if not, how far off it is."""

from __future__ import annotations

from typing import NamedTuple

from ..puzzle import Puzzle
from ..rating import Rating, rate_unique
from ..runtime.timelimit import TimeLimit
from .digging import count_clues
from .request import Request


class Made(NamedTuple):
    """A new puzzle, with what is known of it."""

    puzzle: Puzzle
    solution: Puzzle
    rating: Rating | None  # if it has been rated in full
    parent: str | None = None  # the known puzzle that it descends from, as `file:line`


def judged(
    request: Request, puzzle: Puzzle, solution: Puzzle, time_limit: TimeLimit
) -> Made | None:
    """The puzzle, if it is of the kind requested."""
    if clues_off(request, puzzle):  # far quicker to tell than the rating
        return None
    return admitted(request, puzzle, solution, rated(request, puzzle, time_limit))


def admitted(request: Request, puzzle: Puzzle, solution: Puzzle, rating: Rating) -> Made | None:
    """The puzzle, if it is of the kind requested, going by the rating that `rated` gave it."""
    if clues_off(request, puzzle):
        return None
    if request.band.is_any:
        return Made(puzzle, solution, None)
    if not request.admits(rating):
        return None
    return Made(puzzle, solution, None if rating.is_bound else rating)


def rated(request: Request, puzzle: Puzzle, time_limit: TimeLimit) -> Rating:
    """The rating, or a bound as soon as that is enough to accept the puzzle or to refuse it."""
    if request.band.is_any:
        return Rating()
    return rated_in_time(puzzle, request.ceiling, request.is_exact, time_limit)


def rated_in_time(puzzle: Puzzle, ceiling: float, exact: bool, time_limit: TimeLimit) -> Rating:
    """Rate a proper puzzle. Any overrun raises TimeoutError, so no seed depends on speed."""
    rating = rate_unique(puzzle, ceiling=ceiling, exact=exact, timeout=time_limit.left())
    time_limit.check()
    return rating


def clues_off(request: Request, puzzle: Puzzle) -> int:
    """By how many clues the puzzle misses the nearest number that would do."""
    clues = count_clues(puzzle)
    return min((abs(clues - wanted) for wanted in request.clues or ()), default=0)
