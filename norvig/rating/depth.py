"""Trial-and-error depth, by which the hardest puzzles are ranked. The measure is Denis Berthier's.

Procedure 0 applies naked and hidden singles. Procedure n tries each candidate in a copy of the
grid, runs procedure n - 1 there, and removes the candidate if that ends in a contradiction, until
nothing more can be removed. A puzzle's depth is the least n whose procedure fills its grid.
"""

from __future__ import annotations

from itertools import count

from .. import engines
from ..batch.solve import solve_one
from ..formats import PuzzleLike, parse
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.results import CAUSES, Verdict
from ..runtime.timelimit import TimeLimit
from ..solver import Solver, Values
from .scope import check_ratable


def depth(
    puzzle: PuzzleLike,
    *,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> int:
    """0 if singles solve the puzzle, 1 for nearly all others, and 2 or 3 for the very hardest.

    A puzzle without exactly one solution has no depth, and raises ValueError.
    """
    found, verdict = depth_and_verdict(parse(puzzle, geometry=geometry), engine, timeout)
    if verdict == Verdict.TIMEOUT:
        raise TimeLimit(timeout).error()
    if found is None:
        raise ValueError(f"the puzzle has no depth: {CAUSES[verdict]}")
    return found


def depth_and_verdict(
    puzzle: Puzzle, engine: str, timeout: float | None
) -> tuple[int | None, Verdict]:
    """The puzzle's depth and its verdict. The depth is None unless the verdict is unique."""
    check_ratable(puzzle)
    time_limit = TimeLimit(timeout)
    result = solve_one(puzzle, engine=engine, timeout=timeout)
    if result.verdict != Verdict.UNIQUE or result.solution is None:
        return None, result.verdict
    try:
        if puzzle.geometry.is_classic and engines.resolve(engine, puzzle.geometry) == "native":
            found = engines.kernel().depth(puzzle, result.solution, time_limit.left())
        else:
            found = _least_depth(puzzle, result.solution.candidates(), time_limit)
    except TimeoutError:
        return None, Verdict.TIMEOUT
    return found, Verdict.UNIQUE


def _least_depth(puzzle: Puzzle, solution: Values, time_limit: TimeLimit) -> int:
    """The depth, worked out in Python: the least n whose procedure reaches the solution."""
    solver = Solver(puzzle.geometry)  # its propagation is the two kinds of single, and no more

    def procedure(n: int, values: Values | None, truth: Values) -> Values | None:
        """What procedure n leaves of the values, or None at a contradiction.

        A trial of a digit in `truth` cannot fail, so it is skipped.
        """
        if n == 0:
            return values
        values = procedure(n - 1, values, truth)  # the cheaper trials first
        before = None
        while values and values != before:
            before = values.copy()
            for square, digit in _open_candidates(before):
                time_limit.check()
                if values and digit in values[square] and digit != truth.get(square):
                    trial = solver.guess(values, square, digit)
                    if not procedure(n - 1, trial, {}):
                        values = procedure(n - 1, solver.eliminate(values, square, digit), truth)
        return values

    start = solver.parse_grid(puzzle)
    return next(n for n in count() if procedure(n, start, solution) == solution)


def _open_candidates(values: Values) -> list[tuple[str, str]]:
    """The candidates of the unsolved squares, with the squares that have fewest first.

    A trial in such a square is the likeliest to fail, and so to remove something.
    """
    unsolved = [square for square, digits in values.items() if len(digits) > 1]
    unsolved.sort(key=lambda square: len(values[square]))
    return [(square, digit) for square in unsolved for digit in values[square]]
