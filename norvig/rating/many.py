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
    exact: bool = False,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Stream[Rating]:
    """A rating for each puzzle, in order.

    One that runs out of time gets the verdict "timeout"; or if `exact`, the bound that it reached.
    """
    work = partial(_rate, exact=exact, engine=engine, timeout=timeout)
    return each(work, puzzles, executor, geometry=geometry, singly=exact)


def _rate(puzzle: Puzzle, exact: bool, engine: str, timeout: float | None) -> Rating:
    try:
        return rate(puzzle, exact=exact, engine=engine, timeout=timeout)
    except TimeoutError:
        return Rating(verdict="timeout")
