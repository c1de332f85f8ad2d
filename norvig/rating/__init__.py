"""Rate a puzzle by the hardest step on its easiest path, and explain that path.

`ladder` lists the techniques. They know squares, digits and units by their `numbering`, and
`wording` turns what they find into sentences. All are imported on first use, so that a command that
only needs the names of the levels starts quickly.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..batch.solve import solve_one
from ..formats import PuzzleLike, parse
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.results import Verdict
from ..runtime.timelimit import TimeLimit
from .scale import LEVELS, VALUES, Rating
from .scope import check_ratable, unratable
from .steps import Step

__all__ = [
    "LEVELS",
    "NOTATIONS",
    "VALUES",
    "Rating",
    "Step",
    "explain",
    "rate",
    "rate_unique",
    "unratable",
]

NOTATIONS = ("A1", "r1c1")


def rate(
    puzzle: PuzzleLike,
    *,
    exact: bool | None = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Rating:
    """The puzzle's rating on the Sudoku Explainer scale; or its verdict, if it is improper.

    An `exact` rating goes on through nested chains, which can take seconds. Otherwise a puzzle that
    needs them gets a lower bound. By default it is exact wherever the C search applies: on the
    classic grid. Running out of time raises TimeoutError, and a rule that cannot be rated, such as
    a killer's cages, raises ValueError.
    """
    puzzle, time_limit = parse(puzzle, geometry=geometry), TimeLimit(timeout)
    check_ratable(puzzle)
    verdict = _verdict(puzzle, engine, timeout)
    if verdict != Verdict.UNIQUE:
        return Rating(verdict=verdict)
    return _rate(puzzle, math.inf, exact, time_limit)


def rate_unique(
    puzzle: Puzzle,
    *,
    ceiling: float | None = None,
    exact: bool | None = None,
    timeout: float | None = None,
) -> Rating:
    """Rate a puzzle that is known to have exactly one solution.

    It stops as soon as the rating is sure to pass the `ceiling`, and returns a bound above that.
    """
    check_ratable(puzzle)
    return _rate(puzzle, math.inf if ceiling is None else ceiling, exact, TimeLimit(timeout))


def explain(
    puzzle: PuzzleLike,
    *,
    exact: bool | None = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    notation: str = "A1",
) -> Iterator[Step]:
    """The steps that a person would take, found as they are asked for.

    For an improper puzzle they say what is wrong and how to fix it. A saved game is taken up where
    its player left it. Squares are named in the `notation`: `A1` or `r1c1`. `exact` is as for
    `rate`: without it, the steps may stop short with a remark.
    """
    from .diagnosis import Diagnosis
    from .entries import with_entries
    from .wording import walkthrough

    if notation not in NOTATIONS:
        raise ValueError(f"unknown notation {notation!r}: choose from {', '.join(NOTATIONS)}")
    puzzle, time_limit = parse(puzzle, geometry=geometry), TimeLimit(timeout)
    check_ratable(puzzle)
    puzzle, entries = with_entries(puzzle)
    verdict = _verdict(puzzle, engine, timeout)
    if verdict != Verdict.UNIQUE:
        return Diagnosis(puzzle, entries, notation, engine, time_limit).steps(verdict)
    return walkthrough(puzzle, notation, exact, time_limit)


def _rate(puzzle: Puzzle, ceiling: float, exact: bool | None, time_limit: TimeLimit) -> Rating:
    from .grid import Grid
    from .ladder import rate_grid

    return rate_grid(Grid(puzzle, time_limit), ceiling, exact)


def _verdict(puzzle: Puzzle, engine: str, timeout: float | None) -> Verdict:
    """Whether the puzzle has one solution, several or none. Raises TimeoutError."""
    verdict = solve_one(puzzle, engine=engine, timeout=timeout).verdict
    if verdict == Verdict.TIMEOUT:
        raise TimeLimit(timeout).error()
    return verdict
