"""Making puzzles at random until one is of the kind requested, within a bounded effort."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from .. import engines
from ..engines import limits
from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..rating import rate_unique
from ..rating.scale import BEYOND_THE_LADDER, Rating
from . import grids
from .digging import Plan, count_clues, dig_alone, dig_together
from .request import Impossible, Request
from .symmetry import orbits

_LANES = 16  # fewer grids than this would leave the kernel's vectors part empty


class Made(NamedTuple):
    puzzle: Puzzle
    solution: Puzzle
    rating: Rating | None  # if it had to be rated in full anyway


def random_source(seed: int | str, *path: int) -> Random:
    """Each attempt at each puzzle has its own, so that none depends on what ran before it."""
    return Random(":".join(map(str, (seed, *path))))


def by_chance(
    request: Request, seed: int | str, indexes: Sequence[int], deadline: float
) -> Iterator[Made]:
    """The first attempt that fits, for each index."""
    firsts = _dig([make_plan(request, seed, index, 0) for index in indexes], request, deadline)
    for index, first in zip(indexes, firsts, strict=True):
        made = _accepted(request, *first, deadline) or _try_on(request, seed, index, deadline)
        if request.engine == "sat" and not request.is_classic:
            proof = engines.load("sat").answer(made.puzzle, 2, None)
            assert proof.found == 1, "the engines disagree"
        yield made


def _try_on(request: Request, seed: int | str, index: int, deadline: float) -> Made:
    most = most_attempts(request)
    at_once = _LANES // 2 if _uses_batches(request) else 1
    for start in range(1, most, at_once):
        plans = [
            make_plan(request, seed, index, n) for n in range(start, min(start + at_once, most))
        ]
        for plan, puzzle in _dig(plans, request, deadline):
            if made := _accepted(request, plan, puzzle, deadline):
                return made
    raise Impossible(f"none of {most:,} attempts was of that kind; widen the rating or the clues")


def most_attempts(request: Request) -> int:
    size = request.geometry.size
    return 5000 if request.is_classic else 1000 if size <= 6 else 150 if size <= 9 else 10


def make_plan(request: Request, seed: int | str, index: int, attempt: int) -> Plan:
    rng, size = random_source(seed, index, attempt), request.geometry.size
    grid = (
        grids.full_jigsaw(size, rng) if request.jigsaw else grids.full_grid(request.geometry, rng)
    )
    order = sorted(orbits(request.symmetry, size), key=lambda _: rng.random())
    return Plan(grid, order, rng.choice(request.clues) if request.clues else 0)


def _uses_batches(request: Request) -> bool:
    return request.is_classic and engines.choose(request.engine, CLASSIC).name != "python"


def _dig(plans: list[Plan], request: Request, deadline: float) -> Iterator[tuple[Plan, Puzzle]]:
    limits.check(deadline)
    if _uses_batches(request):
        return zip(plans, dig_together(plans, engines.choose(request.engine, CLASSIC)), strict=True)
    return ((plan, dig_alone(plan, deadline)) for plan in plans)


def _accepted(request: Request, plan: Plan, puzzle: Puzzle, deadline: float) -> Made | None:
    if request.band and not request.clues and request.geometry.size != 9:
        puzzle = _eased(request, plan, puzzle, deadline)
    return judged(request, puzzle, plan.start, deadline)


def judged(request: Request, puzzle: Puzzle, solution: Puzzle, deadline: float) -> Made | None:
    """The puzzle, if it is of the kind requested."""
    if request.clues and count_clues(puzzle) not in request.clues:
        return None
    if request.band is None:
        return Made(puzzle, solution, None)
    rating = _rated(request, puzzle, deadline)
    if not request.admits(rating):
        return None
    return Made(puzzle, solution, None if rating.is_bound else rating)


def _rated(request: Request, puzzle: Puzzle, deadline: float) -> Rating:
    """Only as far as it takes to tell: past the top of the band, or the foot of an open one."""
    low, high = request.band or (0, BEYOND_THE_LADDER)
    ceiling = low - 0.05 if high == float("inf") else high
    return rate_unique(puzzle, ceiling=ceiling, timeout=limits.left(deadline))


def _eased(request: Request, plan: Plan, puzzle: Puzzle, deadline: float) -> Puzzle:
    """A large grid is too hard for most levels once dug, so put back the last clues to go."""
    removed = [orbit for orbit in reversed(plan.order) if not puzzle.cells[orbit[0]]]
    _, high = request.band or (0, float("inf"))

    def restored(count: int) -> Puzzle:
        back = {square for orbit in removed[:count] for square in orbit}
        pairs = enumerate(zip(puzzle.cells, plan.start.cells, strict=True))
        return puzzle.with_cells(bytes(value if s in back else clue for s, (clue, value) in pairs))

    def is_easy_enough(count: int) -> bool:
        return (_rated(request, restored(count), deadline).value or 0) <= high

    if high == float("inf"):
        return puzzle
    return restored(bisect_left(range(len(removed) - 1), True, key=is_easy_enough))
