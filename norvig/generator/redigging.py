"""Digging one grid again and again, for a level or a technique that sampling seldom gives.

This works in any geometry. The solution stays the same. Each step adds a few of its clues, digs the
puzzle out again in another order, and keeps the result if it is no further from the request.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from random import Random

from ..puzzle import Puzzle
from ..rating import Rating
from ..runtime.timelimit import TimeLimit
from .digging import Plan, empty_orbits, filled_orbits, with_clues, without_clues
from .easing import eased
from .judging import Made, admitted, clues_off, rated
from .request import Impossible, Request
from .sampling import dig, make_plan, random_source

_ADDED = 3  # orbits at each step: with fewer, digging mostly finds the same puzzle again
_STEPS_A_GRID = 60  # by then most searches have stopped gaining, and another grid does better


def by_redigging(request: Request, seed: int | str, index: int, time_limit: TimeLimit) -> Made:
    """The first puzzle that fits the request, from the walks of one grid after another."""
    for attempt in range(most_grids(request)):
        plan = make_plan(request, seed, index, attempt, time_limit)
        rng = random_source(seed, index, attempt, "steering")
        for puzzle, rating in _walk(request, plan, rng, time_limit):
            if made := admitted(request, puzzle, plan.start, rating):
                return made
    advice = "try another seed" if request.technique else "widen the rating or the clues"
    raise Impossible(f"such puzzles are rare or do not exist, and a search found none; {advice}")


def most_grids(request: Request) -> int:
    """How many grids to try: enough for all but the rarest requests, which should soon end."""
    if request.is_classic:
        return 100
    if request.geometry.size <= 6:
        return 10
    return 20 if request.geometry.size <= 9 else 5


def _walk(
    request: Request, plan: Plan, rng: Random, time_limit: TimeLimit
) -> Iterator[tuple[Puzzle, Rating]]:
    """Each puzzle that the search meets for this plan's solution, with its rating."""
    solution, orbits = plan.start, plan.order
    nearest, least_off = solution, math.inf
    for _ in range(_STEPS_A_GRID):
        for puzzle, rating in _ever_harder(request, plan, time_limit):
            yield puzzle, rating
            if (off := clues_off(request, puzzle) + request.band.distance_to(rating)) <= least_off:
                nearest, least_off = puzzle, off
        empty = empty_orbits(nearest, orbits)
        added = rng.sample(empty, min(len(empty), _ADDED))
        filled = filled_orbits(nearest, orbits)
        order = rng.sample(filled, len(filled)) + added
        plan = Plan(with_clues(nearest, solution, added), order, plan.floor, plan.without_guessing)


def _ever_harder(
    request: Request, plan: Plan, time_limit: TimeLimit
) -> Iterator[tuple[Puzzle, Rating]]:
    """The plan's puzzle, eased if it is too hard; then without each clue that it can spare."""
    dug = dig(plan, request, time_limit)
    rating = rated(request, dug, time_limit)
    if not request.band.is_exceeded_by(rating):
        yield dug, rating
        return
    puzzle = eased(request, plan, dug, time_limit)
    yield puzzle, rated(request, puzzle, time_limit)
    for orbit in empty_orbits(dug, filled_orbits(puzzle, plan.order)):
        harder = without_clues(puzzle, orbit)
        if not request.band.is_exceeded_by(rating := rated(request, harder, time_limit)):
            puzzle = harder
            yield puzzle, rating
