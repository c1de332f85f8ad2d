"""Sampling: make puzzles at random until one is of the kind requested, within a bounded effort."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from ..puzzle import Puzzle
from ..rating.scale import LEVELS
from ..runtime.timelimit import TimeLimit
from .digging import Plan, dig_alone, dig_together
from .easing import eased
from .grids import full_grid
from .jigsaws import full_jigsaw
from .judging import Made, judged, rated_in_time
from .request import Request

_AT_ONCE = 8  # enough classic grids to share the cost of a call, and few to waste after a success

# Up to this rating, a puzzle that loses a clue never gets easier. Above it, one can: a rectangle
# or a BUG may need the square to be empty.
_NEVER_EASIER = LEVELS["medium"][1]


def random_source(seed: int | str, *path: int | str) -> Random:
    """Random numbers for one attempt at one puzzle, so that none depends on what ran before it."""
    return Random(":".join(map(str, (seed, *path))))


def by_sampling(
    request: Request, seed: int | str, indexes: Sequence[int], time_limit: TimeLimit
) -> Iterator[Made | None]:
    """For each index, the first attempt that fits, if any does."""
    plans = [make_plan(request, seed, index, 0, time_limit) for index in indexes]
    for index, plan, puzzle in zip(indexes, plans, _dig(plans, request, time_limit), strict=True):
        yield _accepted(request, plan, puzzle, time_limit) or _retry(
            request, seed, index, time_limit
        )


def _retry(request: Request, seed: int | str, index: int, time_limit: TimeLimit) -> Made | None:
    attempts = range(1, most_attempts(request))
    at_once = _AT_ONCE if _uses_batches(request) else 1
    for start in range(0, len(attempts), at_once):
        some = attempts[start : start + at_once]
        plans = [make_plan(request, seed, index, attempt, time_limit) for attempt in some]
        for plan, puzzle in zip(plans, _dig(plans, request, time_limit), strict=True):
            if made := _accepted(request, plan, puzzle, time_limit):
                return made
    return None


def most_attempts(request: Request) -> int:
    """How many puzzles to sample before giving up: about as many as take some seconds."""
    if request.is_classic:
        return 5000
    if request.geometry.size <= 6:
        return 1000
    return 150 if request.geometry.size <= 9 else 10


def make_plan(
    request: Request, seed: int | str, index: int, attempt: int, time_limit: TimeLimit
) -> Plan:
    """A random full grid, and a random order in which to take its clues away."""
    rng = random_source(seed, index, attempt)
    grid = full_grid_for(request, rng, time_limit)
    order = sorted(request.orbits, key=lambda _: rng.random())
    floor = rng.choice(request.clues) if request.clues else 0
    return Plan(grid, order, floor, request.without_guessing)


def full_grid_for(request: Request, rng: Random, time_limit: TimeLimit) -> Puzzle:
    """A random full grid of the request's geometry, with new regions if it is for a jigsaw."""
    fill = full_jigsaw if request.jigsaw else full_grid
    return fill(request.geometry, rng, time_limit, request.engine)


def dig(plan: Plan, request: Request, time_limit: TimeLimit) -> Puzzle:
    """The plan's puzzle, by the quickest way that the request's engine allows."""
    if _uses_batches(request):
        return dig_together([plan], request.classic_engine, time_limit)[0]
    return dig_alone(plan, time_limit, request.engine)


def _uses_batches(request: Request) -> bool:
    return request.is_classic and request.classic_engine.name != "python"


def _dig(plans: list[Plan], request: Request, time_limit: TimeLimit) -> Iterator[Puzzle]:
    """Each plan's puzzle. The last clues are the slowest to dig, so a lost cause stops early."""
    time_limit.check()
    if _uses_batches(request):
        return iter(dig_together(plans, request.classic_engine, time_limit))
    can_tell_early = request.band.high <= _NEVER_EASIER and not _is_eased(request)
    is_too_hard = partial(_is_above_medium, time_limit=time_limit) if can_tell_early else None
    return (dig_alone(plan, time_limit, request.engine, is_too_hard) for plan in plans)


def _is_above_medium(puzzle: Puzzle, time_limit: TimeLimit) -> bool:
    return rated_in_time(puzzle, _NEVER_EASIER, False, time_limit).is_bound


def _is_eased(request: Request) -> bool:
    """Whether clues go back into a puzzle that is too hard. A 9x9 stays minimal if it can."""
    return not request.band.is_any and not request.clues and request.geometry.size != 9


def _accepted(request: Request, plan: Plan, puzzle: Puzzle, time_limit: TimeLimit) -> Made | None:
    if _is_eased(request):
        puzzle = eased(request, plan, puzzle, time_limit)
    return judged(request, puzzle, plan.start, time_limit)
