"""Making puzzles: fill a grid, dig clues out of it, and keep it if it is of the kind requested.

`sampling` does that at random, and meets most requests. `redigging` takes over for a rare level or
a technique. `search` is a local search for classic puzzles that are extreme or have few clues, and
`nearby` starts it from known puzzles. `runs` chooses among them.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..batch.iterators import chunks_of
from ..batch.solve import solve_step
from ..formats import PuzzleLike
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import CAUSES, Verdict
from ..runtime.parallel import Pool
from .judging import Made
from .nearby import check_kind, finds_near, like_sources
from .request import Request, make_request
from .runs import make, make_distinct, new_seed

__all__ = ["generate", "generate_all"]


def generate(
    *,
    seed: int | str | None = None,
    index: int = 0,
    from_: Iterable[PuzzleLike] | None = None,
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

    `from_` gives proper classic puzzles to search near. The result is equivalent to none of them,
    by default about as hard, and has the field `parent`. The finds before `index` have to be made
    too, so use `generate_all` for many.
    """
    if not hasattr(index, "__index__") or index < 0:
        raise ValueError(f"index must be a whole number from 0, not {index!r}")
    request = make_request(
        difficulty, rating, technique, clues, symmetry, geometry, jigsaw, engine, from_ is not None
    )
    seed = new_seed() if seed is None else seed
    if from_ is None:
        return next(make(request, seed, [index], timeout)).puzzle
    return next(islice(_finds(request, from_, seed, timeout, None), index, None))


def generate_all(
    *,
    seed: int | str | None = None,
    from_: Iterable[PuzzleLike] | None = None,
    difficulty: str | None = None,
    rating: float | Sequence[float] | None = None,
    technique: str | None = None,
    clues: int | Sequence[int] | None = None,
    symmetry: str = "none",
    geometry: Geometry | None = None,
    jigsaw: bool = False,
    executor: Pool = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """That seed's puzzles, lazily and without end or repeats. The options are as for `generate`."""
    request = make_request(
        difficulty, rating, technique, clues, symmetry, geometry, jigsaw, engine, from_ is not None
    )
    seed = new_seed() if seed is None else seed
    if from_ is None:
        run = make_distinct(request, seed, sys.maxsize, timeout, None, executor)
        return (made.puzzle for made in run)
    return _finds(request, from_, seed, timeout, executor)


def _finds(
    request: Request,
    puzzles: Iterable[PuzzleLike],
    seed: int | str,
    timeout: float | None,
    executor: Pool,
) -> Iterator[Puzzle]:
    sources = [_checked(chunk, request.engine) for chunk in chunks_of(puzzles) if chunk.cells]
    if not sources:
        raise ValueError("there are no puzzles to search from")
    request = like_sources(request, sources, timeout, executor)
    return map(_with_parent, finds_near(request, sources, seed, timeout, executor))


def _checked(chunk: Chunk, engine: str) -> Chunk:
    """The chunk, unless no search can start from one of its rows."""
    check_kind(chunk)
    for row, verdict in enumerate(solve_step(chunk, 2, engine, None).columns["verdict"]):
        if verdict != Verdict.UNIQUE:
            raise ValueError(f"{chunk.source(row) or chunk.puzzle(row)}: {CAUSES[verdict]}")
    return chunk


def _with_parent(made: Made) -> Puzzle:
    return Chunk.of([made.puzzle]).add(parent=[made.parent]).puzzle(0)
