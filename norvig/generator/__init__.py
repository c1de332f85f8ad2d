"""Making puzzles: fill a grid, dig clues out of it, and keep it if it is of the kind requested."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import partial

from ..engines import limits
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..rating import rate_unique
from ..running.ordered import Pool, UntilError, in_order
from .attempts import Made, by_chance
from .climbing import by_climbing, needs_climb
from .request import Impossible, Request, make_request

__all__ = ["generate"]

_MOST_REPEATS = 2000  # in a row; by then a tiny size has all but run out


def generate(
    *,
    seed: int | str | None = None,
    index: int = 0,
    difficulty: str | None = None,
    rating: float | Sequence[float] | None = None,
    clues: int | Sequence[int] | None = None,
    symmetry: str = "none",
    geometry: Geometry | None = None,
    jigsaw: bool = False,
    engine: str = "auto",
    timeout: float | None = None,
) -> Puzzle:
    """Puzzle number `index` of that seed's run. It has exactly one solution.

    `difficulty` is a level or "any"; `rating` and `clues` are a number or a pair (low, high).
    `jigsaw` draws new regions. A request that cannot be met raises ValueError, with the reason.
    """
    if not hasattr(index, "__index__") or index < 0:
        raise ValueError(f"index must be a whole number from 0, not {index!r}")
    request = make_request(
        difficulty=difficulty,
        rating=rating,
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
    request: Request, seed: int | str, indexes: Sequence[int], timeout: float | None
) -> Iterator[Made]:
    """`timeout` is for each puzzle."""
    together = timeout is None and not needs_climb(request)
    for group in [indexes] if together else [[index] for index in indexes]:
        deadline = limits.deadline(timeout)
        if needs_climb(request):
            yield by_climbing(request, seed, group[0], deadline)
        else:
            yield from by_chance(request, seed, group, deadline)


def make_distinct(
    request: Request,
    seed: int | str,
    wanted: int,
    timeout: float | None,
    rated: bool,
    executor: Pool,
) -> Iterator[Made]:
    """The first puzzles of a seed's run, skipping repeats. If `rated`, each has its rating."""
    work = partial(_make_some, request, seed, timeout, rated)
    seen: set[Puzzle] = set()
    indexes, repeats = range(0), 0
    while missing := wanted - len(seen):
        indexes = range(indexes.stop, indexes.stop + missing)
        for _, (some, attempt) in in_order(work, [indexes], executor):
            for made in some:
                repeats = repeats + 1 if made.puzzle in seen else 0
                if repeats == _MOST_REPEATS:
                    cause = f"ran out of such puzzles after {len(seen):,}: the rest were repeats"
                    raise Impossible(cause)
                if not repeats:
                    seen.add(made.puzzle)
                    yield made
            attempt.raise_error()


def _make_some(
    request: Request, seed: int | str, timeout: float | None, rated: bool, indexes: range
) -> tuple[list[Made], UntilError[Made]]:
    """The puzzles that were made before any error, and what knows of that error."""
    attempt = UntilError(
        made._replace(rating=rate_unique(made.puzzle)) if rated and not made.rating else made
        for made in make(request, seed, indexes, timeout)
    )
    return list(attempt), attempt
