"""Rate a puzzle by the hardest step on its easiest path, and explain that path.

`ladder` lists the techniques. They work in the numbers that `layout` defines, and `wording` turns
what they find into sentences. All are imported on first use, so that a command that only needs
the names of the levels starts quickly.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..formats import PuzzleLike, parse
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..solving import judge
from ..timelimit import TimeLimit
from .scale import LEVELS, VALUES, Rating
from .steps import Step

__all__ = ["LEVELS", "NOTATIONS", "VALUES", "Rating", "Step", "explain", "rate", "rate_unique"]

NOTATIONS = ("A1", "r1c1")


def rate(
    puzzle: PuzzleLike,
    *,
    exact: bool = False,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Rating:
    """The puzzle's rating on the Sudoku Explainer scale; or its verdict, if it is improper.

    A puzzle that needs more than dynamic chains gets a lower bound, unless `exact` is true. Then
    it can take seconds, and one that runs out of time gets the bound that it had reached.
    """
    puzzle, time_limit = parse(puzzle, geometry=geometry), TimeLimit(timeout)
    verdict = _verdict(puzzle, engine, timeout)
    if verdict != "unique":
        return Rating(verdict=verdict)
    return _climb(puzzle, math.inf, exact, time_limit)


def rate_unique(
    puzzle: Puzzle,
    *,
    ceiling: float | None = None,
    exact: bool = False,
    timeout: float | None = None,
) -> Rating:
    """Rate a puzzle that is known to have exactly one solution.

    It stops as soon as the rating is sure to pass the `ceiling`, and returns a bound above that.
    With `exact`, running out of time gives a bound as well, which may be under the ceiling.
    """
    return _climb(puzzle, math.inf if ceiling is None else ceiling, exact, TimeLimit(timeout))


def explain(
    puzzle: PuzzleLike,
    *,
    exact: bool = False,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    notation: str = "A1",
) -> Iterator[Step]:
    """The steps that a person would take, found as they are asked for.

    For an improper puzzle they say what is wrong and how to mend it. Squares are named in the
    `notation`: `A1` or `r1c1`. With `exact`, the steps go on through nested chains.
    """
    from .diagnosis import Diagnosis
    from .grid import Grid
    from .names import names_of
    from .wording import walkthrough

    if notation not in NOTATIONS:
        raise ValueError(f"unknown notation {notation!r}: choose from {', '.join(NOTATIONS)}")
    puzzle, time_limit = parse(puzzle, geometry=geometry), TimeLimit(timeout)
    verdict = _verdict(puzzle, engine, timeout)
    if verdict != "unique":
        return Diagnosis(puzzle, notation, engine, time_limit).steps(verdict)
    return walkthrough(Grid(puzzle, time_limit), names_of(puzzle, notation), exact)


def _climb(puzzle: Puzzle, ceiling: float, exact: bool, time_limit: TimeLimit) -> Rating:
    from .grid import Grid
    from .ladder import climb

    return climb(Grid(puzzle, time_limit=time_limit), ceiling, exact)


def _verdict(puzzle: Puzzle, engine: str, timeout: float | None) -> str:
    verdict = judge(puzzle, engine=engine, timeout=timeout).verdict
    if verdict == "timeout":
        raise TimeoutError(f"no answer within {timeout} seconds")
    return verdict
