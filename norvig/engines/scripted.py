"""A search whose every step is fixed, so that Python and the C give up at just the same point.

The generator needs searches that may give up, and a seed must make the same puzzle on any engine.
This one propagates singles, and guesses in the first square with the fewest candidates. Its script
has a byte for each guess, which picks the digit. When the script runs out, it gives up.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from ..solver import Values
from . import is_installed
from .meters import OutOfGuesses, Timed
from .python import solved_cells


class Scripted(Timed):
    """The definition of that search. It raises `OutOfGuesses` at the end of its `script`."""

    script: Iterator[int]

    def branch(self, values: Values) -> Iterator[Values]:
        """Place one digit; and when that is searched, take it away instead."""
        pick = next(self.script, None)
        if pick is None:
            raise OutOfGuesses
        unsolved = [square for square, candidates in values.items() if len(candidates) > 1]
        square = min(unsolved, key=lambda square: len(values[square]))
        digit = values[square][pick % len(values[square])]
        if placed := self.guess(values, square, digit):
            yield placed
        if removed := self.eliminate(values.copy(), square, digit):
            yield removed


def runs_in_c(geometry: Geometry, engine: str) -> bool:
    """Whether the C can run a scripted search here. Its rules for cages are not Python's."""
    if engine == "python" or geometry.cages or not is_installed("native"):
        return False
    from .general import takes

    return takes(geometry)


def solve_by_script(
    puzzle: Puzzle, script: bytes, engine: str, time_limit: TimeLimit
) -> Puzzle | None:
    """The first solution, or None if there is none. Raises OutOfGuesses if it gives up."""
    if runs_in_c(puzzle.geometry, engine):
        from .general import OUT_OF_SCRIPT, Search, describe, grid_of

        search = Search(grid_of(puzzle), describe(puzzle.geometry), time_limit, script)
        if not search.reach(1) and search.stopped == OUT_OF_SCRIPT:
            raise OutOfGuesses
        return puzzle.with_cells(search.latest) if search.found else None
    solver = Scripted(puzzle.geometry)
    solver.script, solver.time_limit = iter(script), time_limit
    values = solver.solve(puzzle)
    return puzzle.with_cells(solved_cells(values)) if values else None
