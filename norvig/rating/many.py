"""Rating a whole collection, a chunk at a time, on any executor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from ..batch.iterators import Rows, chunks_of
from ..batch.solve import solution_column, solve_one
from ..formats import PuzzleLike
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..records.results import Verdict
from ..render import View
from ..runtime.parallel import Pool, map_step
from ..runtime.timelimit import TimeLimit
from . import rate, rate_unique, unratable
from .depth import depth_and_verdict
from .scale import LEVELS, Rating


def rate_all(
    puzzles: Iterable[PuzzleLike],
    *,
    exact: bool | None = None,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Rows[Rating]:
    """A rating for each puzzle, in order. One that runs out of time gets the verdict "timeout"."""
    return Rows(
        rate_chunks(chunks_of(puzzles, geometry), exact, executor, engine, timeout), ratings_of
    )


def rate_chunks(
    chunks: Iterable[Chunk], exact: bool | None, executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """The chunks, with the columns of `RATINGS` added: each rating, its level, and so on."""
    step = partial(_rate_step, exact=exact, engine=engine, timeout=timeout)
    return map_step(step, chunks, executor)


def ratings_of(chunk: Chunk) -> Iterator[Rating]:
    """The `Rating` of each row of a chunk that `rate_chunks` gave."""
    names = "rating", "rating_is_bound", "technique", "verdict", "ep", "ed"
    return map(Rating, *(chunk.columns[name] for name in names))


def _notes(chunk: Chunk) -> list[str]:
    """What follows each puzzle on its line, such as `7.1 hard forcing chain`."""
    return [" ".join(filter(None, [str(r), r.level, r.technique])) for r in ratings_of(chunk)]


# How rated chunks are written, by `norvig rate` and by `norvig.write`.
RATINGS = View(
    ("rating", "rating_is_bound", "level", "technique", "verdict", "geometry", "ep", "ed"),
    notes=_notes,
)


def depth_chunks(
    chunks: Iterable[Chunk], executor: Pool, engine: str, timeout: float | None
) -> Iterator[Chunk]:
    """The chunks, with the columns `depth` and `verdict` added."""
    return map_step(partial(_depth_step, engine=engine, timeout=timeout), chunks, executor)


def level_chunks(chunks: Iterable[Chunk], executor: Pool, timeout: float | None) -> Iterator[Chunk]:
    """The chunks, with what a printed sheet shows: `solution`, `level` and `verdict`."""
    return map_step(partial(_level_step, timeout=timeout), chunks, executor)


def _rate_step(chunk: Chunk, exact: bool | None, engine: str, timeout: float | None) -> Chunk:
    ratings = [_rate(puzzle, exact, engine, timeout) for puzzle in chunk]
    return chunk.add(
        rating=[rating.value for rating in ratings],
        rating_is_bound=[rating.is_bound for rating in ratings],
        level=[rating.level for rating in ratings],
        technique=[rating.technique for rating in ratings],
        verdict=[rating.verdict for rating in ratings],
        ep=[rating.ep for rating in ratings],
        ed=[rating.ed for rating in ratings],
    )


def _rate(puzzle: Puzzle, exact: bool | None, engine: str, timeout: float | None) -> Rating:
    try:
        return rate(puzzle, exact=exact, engine=engine, timeout=timeout)
    except TimeoutError:
        return Rating(verdict=Verdict.TIMEOUT)


def _depth_step(chunk: Chunk, engine: str, timeout: float | None) -> Chunk:
    measured = [depth_and_verdict(puzzle, engine, timeout) for puzzle in chunk]
    depths, verdicts = zip(*measured, strict=True)
    return chunk.add(depth=depths, verdict=verdicts)


def _level_step(chunk: Chunk, timeout: float | None) -> Chunk:
    solutions, levels, verdicts = zip(*(_level(puzzle, timeout) for puzzle in chunk), strict=True)
    return chunk.add(solution=solution_column(chunk, solutions), level=levels, verdict=verdicts)


def _level(puzzle: Puzzle, timeout: float | None) -> tuple[Puzzle | None, str | None, Verdict]:
    """The solution, level and verdict. A puzzle whose rules cannot be rated has no level.

    The time limit covers both solving and rating.
    """
    time_limit = TimeLimit(timeout)
    result = solve_one(puzzle, timeout=timeout)
    if result.verdict != Verdict.UNIQUE or unratable(puzzle.geometry):
        return result.solution, None, result.verdict
    ceiling = LEVELS["fiendish"][1]  # past this, rating on would not change the level
    try:
        level = rate_unique(puzzle, ceiling=ceiling, timeout=time_limit.left()).level
    except TimeoutError:
        return result.solution, None, Verdict.TIMEOUT
    return result.solution, level, Verdict.UNIQUE
