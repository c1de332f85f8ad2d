"""Making puzzles: fill a grid, dig clues out of it, and keep it if it is of the kind requested.

Most requests are met by chance, in `attempts`. The others need a directed search: `steering` in any
geometry, and on the classic grid `climbing` for 9.0 or few clues and `hunting` for 9.5 and above.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from .. import engines
from ..geometry import Geometry
from ..parallel import Pool, UntilError, in_order
from ..puzzle import Puzzle
from ..results import TIMED_OUT
from ..timelimit import TimeLimit
from .attempts import by_chance
from .climbing import by_climbing, needs_climb
from .hunting import by_hunting
from .judging import Made, rated_in_time
from .request import Impossible, Request, make_request
from .steering import by_steering

__all__ = ["generate"]

_MOST_REPEATS = 2000  # in a row; by then a tiny size has all but run out


class Rated(NamedTuple):
    """How far to rate each puzzle for the output: see `rate_unique`."""

    ceiling: float
    exact: bool


def generate(
    *,
    seed: int | str | None = None,
    index: int = 0,
    difficulty: str | None = None,
    rating: float | Sequence[float] | None = None,
    technique: str | None = None,
    clues: int | Sequence[int] | None = None,
    symmetry: str = "none",
    geometry: Geometry | None = None,
    jigsaw: bool = False,
    engine: str = "auto",
    timeout: float | None = None,
) -> Puzzle:
    """Puzzle number `index` of that seed's run. It has exactly one solution.

    `difficulty` is a level or "any"; `rating` and `clues` are a number or a pair (low, high).
    `technique` is that of the hardest step, as `rate` names it. `jigsaw` draws new regions.
    A request that cannot be met raises ValueError, with the reason.
    """
    if not hasattr(index, "__index__") or index < 0:
        raise ValueError(f"index must be a whole number from 0, not {index!r}")
    request = make_request(
        difficulty=difficulty,
        rating=rating,
        technique=technique,
        clues=clues,
        symmetry=symmetry,
        geometry=geometry,
        jigsaw=jigsaw,
        engine=engine,
    )
    return next(make(request, new_seed() if seed is None else seed, [index], timeout)).puzzle


def new_seed() -> int:
    return int.from_bytes(os.urandom(5), "big")


def make(
    request: Request,
    seed: int | str,
    indexes: Sequence[int],
    timeout: float | None,
    rated: Rated | None = None,
) -> Iterator[Made]:
    """`timeout` covers all the work for each puzzle. If it cuts the rating short, there is none."""
    # With no time limit to keep apart, classic grids are quicker to dig many at once.
    for group in [indexes] if timeout is None else [[index] for index in indexes]:
        time_limit = TimeLimit(timeout)
        for made in _search(request, seed, group, time_limit):
            if request.engine == "sat" and not request.is_classic:
                _confirm_by_sat(made.puzzle, time_limit)
            if rated and not made.rating:
                with suppress(TimeoutError):
                    made = made._replace(rating=rated_in_time(made.puzzle, *rated, time_limit))
            yield made


def _search(
    request: Request, seed: int | str, indexes: Sequence[int], time_limit: TimeLimit
) -> Iterator[Made]:
    """Each puzzle, by the cheapest way that finds one."""
    if needs_climb(request):
        return (_by_swapping_clues(request, seed, index, time_limit) for index in indexes)
    if request.technique:
        return (by_steering(request, seed, index, time_limit) for index in indexes)
    lucky = zip(indexes, by_chance(request, seed, indexes, time_limit), strict=True)
    return (made or by_steering(request, seed, index, time_limit) for index, made in lucky)


def _by_swapping_clues(
    request: Request, seed: int | str, index: int, time_limit: TimeLimit
) -> Made:
    search = by_hunting if request.needs_nested_chains else by_climbing
    made = search(request, seed, index, time_limit)
    if made is None:
        raise Impossible("a long search reached no such puzzle; widen the rating or the clues")
    return made


def _confirm_by_sat(puzzle: Puzzle, time_limit: TimeLimit) -> None:
    """Other geometries are always dug by `Solver`, so the engine that was named checks the end."""
    found = engines.load("sat").answer(puzzle, 2, time_limit.left()).found
    if found == TIMED_OUT:
        raise TimeoutError("the time limit ran out")
    assert found == 1, "the engines disagree"


def make_distinct(
    request: Request,
    seed: int | str,
    wanted: int,
    timeout: float | None,
    rated: Rated | None,
    executor: Pool,
) -> Iterator[Made]:
    """The first puzzles of a seed's run, skipping repeats."""
    work = partial(_make_some, request, seed, timeout, rated)
    seen: set[Puzzle] = set()
    indexes, repeats = range(0), 0
    while missing := wanted - len(seen):
        indexes = range(indexes.stop, indexes.stop + missing)
        for some, error in in_order(work, [indexes], executor):
            for made in some:
                repeats = repeats + 1 if made.puzzle in seen else 0
                if repeats == _MOST_REPEATS:
                    cause = f"ran out of such puzzles after {len(seen):,}: the rest were repeats"
                    raise Impossible(cause)
                if not repeats:
                    seen.add(made.puzzle)
                    yield made
            if error:
                raise error


def _make_some(
    request: Request, seed: int | str, timeout: float | None, rated: Rated | None, indexes: range
) -> tuple[list[Made], Exception | None]:
    """The puzzles that were made before any error, and that error."""
    attempt = UntilError(make(request, seed, indexes, timeout, rated))
    return list(attempt), attempt.error
