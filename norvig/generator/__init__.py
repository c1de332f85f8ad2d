"""Making puzzles: fill a grid, dig clues out of it, and keep it if it is of the kind requested.

request, band, known    what is wanted
runs                    chooses one of these ways to make it:
  sampling                at random, which meets most requests
  redigging               one grid again and again, for a rare level or a technique
  search                  a local search, for extreme classic puzzles or those with few clues
  tridagons               a climb around a planted pattern, for the very hardest
  killers                 drawing cages
nearby                  the local search, from known puzzles
grids, jigsaws          full grids, and regions to go with them
digging, symmetry       taking clues out; `easing` puts some back
judging                 whether a puzzle is of the kind requested
moves, heuristic        the local search's steps, and its guide
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..batch.iterators import chunks_of
from ..batch.solve import solve_step
from ..formats import PuzzleLike
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..rating import Rating
from ..records.chunk import Chunk
from ..records.results import CAUSES, Verdict
from ..runtime.parallel import Pool
from ..runtime.timelimit import TimeLimit
from .judging import Made
from .known import Known
from .nearby import check_kind, finds_near, like_sources
from .request import Request, make_request
from .runs import Rated, make, make_distinct, new_seed, with_rating

__all__ = ["generate", "generate_all"]


def generate(
    *,
    seed: int | str | None = None,
    index: int = 0,
    from_: Iterable[PuzzleLike] | None = None,
    not_in: Iterable[PuzzleLike] | None = None,
    difficulty: str | None = None,
    rating: float | Sequence[float] | None = None,
    technique: str | None = None,
    clues: int | Sequence[int] | None = None,
    symmetry: str = "none",
    geometry: Geometry | None = None,
    jigsaw: bool = False,
    killer: bool = False,
    engine: str = "auto",
    timeout: float | None = None,
) -> Puzzle:
    """Puzzle number `index` of a seed's run. It has exactly one solution.

    `difficulty` is a level or "any"; `rating` and `clues` are a number or a pair (low, high).
    `technique` is that of the hardest step, as `rate` names it. `jigsaw` draws new regions, and
    `killer` new cages. A request that cannot be met raises ValueError, with the reason.

    `from_` gives proper classic puzzles to search near. The result is equivalent to none of them,
    by default about as hard, and has the fields `parent`, `rating`, `ep` and `ed`. Nor is it
    equivalent to any puzzle of `not_in`. With either, the puzzles before `index` have to be made
    too, so use `generate_all` for many. That skips repeats, so on a tiny grid its numbers differ.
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
        killer=killer,
        engine=engine,
        has_sources=from_ is not None,
        has_known=not_in is not None,
    )
    seed = new_seed() if seed is None else seed
    if from_ is None and not_in is None:
        return next(make(request, seed, [index], timeout)).puzzle
    return next(islice(_run(request, seed, from_, not_in, timeout, None), index, None))


def generate_all(
    *,
    seed: int | str | None = None,
    from_: Iterable[PuzzleLike] | None = None,
    not_in: Iterable[PuzzleLike] | None = None,
    difficulty: str | None = None,
    rating: float | Sequence[float] | None = None,
    technique: str | None = None,
    clues: int | Sequence[int] | None = None,
    symmetry: str = "none",
    geometry: Geometry | None = None,
    jigsaw: bool = False,
    killer: bool = False,
    executor: Pool = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """A seed's puzzles, lazily and without end or repeats. The options are as for `generate`."""
    request = make_request(
        difficulty=difficulty,
        rating=rating,
        technique=technique,
        clues=clues,
        symmetry=symmetry,
        geometry=geometry,
        jigsaw=jigsaw,
        killer=killer,
        engine=engine,
        has_sources=from_ is not None,
        has_known=not_in is not None,
    )
    seed = new_seed() if seed is None else seed
    return _run(request, seed, from_, not_in, timeout, executor)


def _run(
    request: Request,
    seed: int | str,
    puzzles: Iterable[PuzzleLike] | None,
    not_in: Iterable[PuzzleLike] | None,
    timeout: float | None,
    executor: Pool,
) -> Iterator[Puzzle]:
    known = Known(() if not_in is None else chunks_of(not_in))
    if puzzles is None:
        run = make_distinct(request, seed, sys.maxsize, timeout, None, executor, known)
        return (made.puzzle for made in run)
    sources = [_checked(chunk, request.engine) for chunk in chunks_of(puzzles) if chunk.cells]
    if not sources:
        raise ValueError("there are no puzzles to search from")
    request = like_sources(request, sources, timeout, executor)
    finds = finds_near(request, sources, seed, timeout, executor, known)
    return (_with_fields(made, timeout) for made in finds)


def _checked(chunk: Chunk, engine: str) -> Chunk:
    """The chunk, unless no search can start from one of its rows."""
    check_kind(chunk)
    for row, verdict in enumerate(solve_step(chunk, 2, engine, None).columns["verdict"]):
        if verdict != Verdict.UNIQUE:
            raise ValueError(f"{chunk.source(row) or chunk.puzzle(row)}: {CAUSES[verdict]}")
    return chunk


def _with_fields(made: Made, timeout: float | None) -> Puzzle:
    rating = with_rating(made, Rated(math.inf, exact=True), TimeLimit(timeout)).rating or Rating()
    fields = {"parent": made.parent, "rating": rating.value, "ep": rating.ep, "ed": rating.ed}
    return Chunk.of([made.puzzle]).add(**{name: [v] for name, v in fields.items()}).puzzle(0)
