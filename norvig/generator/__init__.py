"""Making puzzles: fill a grid, dig clues out of it, and keep it if it is of the kind requested."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from ..engines import limits
from ..geometry import Geometry
from ..puzzle import Puzzle
from .attempts import Made, by_chance
from .climbing import by_climbing, needs_climb
from .request import Request, make_request

__all__ = ["generate"]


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
