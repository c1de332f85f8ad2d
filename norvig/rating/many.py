"""Rating a whole collection."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike
from ..running.ordered import Pool
from ..running.stream import Stream, each
from . import rate
from .scale import Rating


def rate_all(
    puzzles: Iterable[PuzzleLike],
    *,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Stream[Rating]:
    """A rating for each puzzle, in order. One that runs out of time gets the verdict "timeout"."""
    return each(
        partial(_rate, engine=engine, timeout=timeout), puzzles, executor, geometry=geometry
    )


def _rate(puzzle: Puzzle, engine: str, timeout: float | None) -> Rating:
    try:
        return rate(puzzle, engine=engine, timeout=timeout)
    except TimeoutError:
        return Rating(verdict="timeout")
