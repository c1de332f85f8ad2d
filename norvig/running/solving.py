"""Solving and counting, on whichever engine suits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from .. import engines
from ..batch import Answers, Batch
from ..engines.base import Answer
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse
from ..results import TIMED_OUT, Result
from .ordered import Pool, in_order
from .stream import Stream, batches_of


def solve(
    puzzle: PuzzleLike,
    *,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Puzzle | None:
    """Any solution, without proof that it is the only one. None if there is none."""
    return _in_time(parse(puzzle, geometry=geometry), 1, engine, timeout).solution


def solutions(
    puzzle: PuzzleLike,
    *,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Iterator[Puzzle]:
    """Every solution, found as it is asked for."""
    parsed = parse(puzzle, geometry=geometry)
    return engines.choose(engine, parsed.geometry).solutions(parsed, _checked(timeout))


def count(
    puzzle: PuzzleLike,
    *,
    limit: int,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    if not hasattr(limit, "__index__") or limit < 1:
        raise ValueError(f"limit must be a whole number, 1 or more, not {limit!r}")
    return _in_time(parse(puzzle, geometry=geometry), int(limit), engine, timeout).found


def judge(
    puzzle: PuzzleLike, *, first: bool = False, engine: str = "auto", timeout: float | None = None
) -> Result:
    """One puzzle's result. Running out of time is a verdict here, not an error."""
    parsed, limit = parse(puzzle), 1 if first else 2
    found, solution, _ = _answer(parsed, limit, engine, timeout)
    return Result(parsed, solution, found, limit, parsed.source)


def solve_all(
    puzzles: Iterable[PuzzleLike],
    *,
    first: bool = False,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Stream[Result]:
    """A result for each puzzle, in order. `first` skips the proof that a solution is unique.

    `timeout` is for each puzzle. An unreadable one raises ParseError when its turn comes.
    """
    return Stream(count_all(puzzles, 1 if first else 2, executor, engine, timeout, geometry))


def count_all(
    puzzles: Iterable[PuzzleLike],
    limit: int,
    executor: Pool,
    engine: str,
    timeout: float | None,
    geometry: Geometry | None = None,
) -> Iterator[tuple[Batch, Answers]]:
    """Each puzzle's solutions, counted up to the limit."""

    def goes_to_kernel(batch: Batch) -> bool:
        return batch.geometry.is_classic and engines.resolve(engine, batch.geometry) == "native"

    work = partial(answer_all, limit=limit, engine=engine, timeout=timeout)
    return in_order(work, batches_of(puzzles, geometry), executor, in_c=goes_to_kernel)


def answer_all(batch: Batch, limit: int, engine: str, timeout: float | None) -> Answers:
    return engines.choose(engine, batch.geometry).answer_all(batch, limit, _checked(timeout))


def _answer(puzzle: Puzzle, limit: int, engine: str, timeout: float | None) -> Answer:
    return engines.choose(engine, puzzle.geometry).answer(puzzle, limit, _checked(timeout))


def _in_time(puzzle: Puzzle, limit: int, engine: str, timeout: float | None) -> Answer:
    answer = _answer(puzzle, limit, engine, timeout)
    if answer.found == TIMED_OUT:
        raise TimeoutError(f"no answer within {timeout} seconds")
    return answer


def _checked(timeout: float | None) -> float | None:
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"timeout must be a number of seconds, not {timeout!r}")
    return timeout
