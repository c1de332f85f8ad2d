"""Taking clues away, an orbit at a time, for as long as one solution remains.

The two ways here give the same puzzle for the same plan, so engines never change a seed's run.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..engines.base import Engine
from ..engines.meters import OutOfGuesses, metered
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..runtime.timelimit import TimeLimit
from ..solver import Solver, Values
from .symmetry import Orbit

# Above 9x9, a clue stays if proving it needless takes more guesses than this. The last few proofs
# of a large grid could otherwise take hours.
GUESS_BUDGET = 40
BLANK = ord(".")


class Plan(NamedTuple):
    """What to dig, and how."""

    start: Puzzle  # a full grid, or any puzzle with one solution
    order: Sequence[Orbit]  # all its clues, in the order in which to try without them
    floor: int = 0  # never go below this many clues


def count_clues(puzzle: Puzzle) -> int:
    return len(puzzle.cells) - puzzle.cells.count(0)


def filled_orbits(puzzle: Puzzle, orbits: Iterable[Orbit]) -> list[Orbit]:
    return [orbit for orbit in orbits if puzzle.cells[orbit[0]]]


def empty_orbits(puzzle: Puzzle, orbits: Iterable[Orbit]) -> list[Orbit]:
    return [orbit for orbit in orbits if not puzzle.cells[orbit[0]]]


def with_clues(puzzle: Puzzle, source: Puzzle, orbits: Iterable[Orbit]) -> Puzzle:
    """The puzzle with these orbits copied from the source."""
    cells = bytearray(puzzle.cells)
    for orbit in orbits:
        for square in orbit:
            cells[square] = source.cells[square]
    return puzzle.with_cells(bytes(cells))


def without_clues(puzzle: Puzzle, squares: Iterable[int]) -> Puzzle:
    cells = bytearray(puzzle.cells)
    for square in squares:
        cells[square] = 0
    return puzzle.with_cells(bytes(cells))


def dig_together(plans: Sequence[Plan], engine: Engine, time_limit: TimeLimit) -> list[Puzzle]:
    """Classic grids in step, so that each round of removals is one chunk for the engine."""
    lines = [plan.start.text() + b"\n" for plan in plans]
    for step in range(max((len(plan.order) for plan in plans), default=0)):
        trials = {
            n: _blanked(lines[n], plan.order[step])
            for n, plan in enumerate(plans)
            if step < len(plan.order)
        }
        verdicts = are_proper(trials.values(), engine, time_limit)
        for (n, trial), is_proper in zip(trials.items(), verdicts, strict=True):
            if is_proper and 81 - trial.count(BLANK) >= plans[n].floor:
                lines[n] = trial
    return [Puzzle.from_text(line[:81]) for line in lines]


def are_proper(lines: Iterable[bytes], engine: Engine, time_limit: TimeLimit) -> Iterator[bool]:
    """Whether each of these classic grids has exactly one solution."""
    counts = engine.answer_all(Chunk(b"".join(lines)), 2, None).counts
    time_limit.check()
    return (found == 1 for found in counts)


def _blanked(line: bytes, orbit: Orbit) -> bytes:
    for square in orbit:
        line = line[:square] + b"." + line[square + 1 :]
    return line


def dig_alone(
    plan: Plan, time_limit: TimeLimit, is_lost: Callable[[Puzzle], bool] | None = None
) -> Puzzle:
    """A grid of any geometry, through `Solver`.

    `is_lost` is asked about each puzzle on the way that singles do not solve, and can end it there.
    """
    digger, geometry = _Digger(plan, time_limit, is_lost), plan.start.geometry
    digger.dig(dict.fromkeys(geometry.squares, geometry.symbols), plan.order)
    return digger.puzzle


class _Digger:
    def __init__(
        self, plan: Plan, time_limit: TimeLimit, is_lost: Callable[[Puzzle], bool] | None
    ) -> None:
        geometry = plan.start.geometry
        self.solver = metered(Solver, geometry)
        self.solver.time_limit = time_limit
        self.solver.budget = GUESS_BUDGET if geometry.size > 9 else math.inf
        self.puzzle = plan.start
        self.clues = list(plan.start.candidates().items())  # (square, digit), by the square's index
        self.spare = count_clues(plan.start) - plan.floor  # how many more may go
        self.is_lost = is_lost

    def dig(self, values: Values, orbits: Sequence[Orbit]) -> None:
        """Try without each of these orbits in order. `values` holds all the other clues.

        Halving lets the trials share their propagation, where each would otherwise repeat it.
        """
        self.solver.time_limit.check()
        if len(orbits) == 1:
            self._try_without(values, orbits[0])
            return
        first, second = orbits[: len(orbits) // 2], orbits[len(orbits) // 2 :]
        if self.spare:
            self.dig(self._with_clues(values, second), first)
        if self.spare:
            self.dig(self._with_clues(values, filled_orbits(self.puzzle, first)), second)

    def _with_clues(self, values: Values, orbits: Sequence[Orbit]) -> Values:
        clues = [self.clues[square] for orbit in orbits for square in orbit]
        ruled_out = [(square, d) for square, digit in clues for d in values[square] if d != digit]
        values = values.copy()
        self.solver.propagate(values, ruled_out)
        return values

    def _try_without(self, values: Values, orbit: Orbit) -> None:
        if len(orbit) > self.spare or not self._is_needless(values, orbit):
            return
        self.puzzle = without_clues(self.puzzle, orbit)
        self.spare -= len(orbit)
        if self.is_lost and max(map(len, values.values())) > 1 and self.is_lost(self.puzzle):
            self.spare = 0

    def _is_needless(self, values: Values, orbit: Orbit) -> bool:
        """A second solution would have to differ in the orbit, so look only there."""
        self.solver.guesses = 0
        try:
            for square in orbit:
                otherwise = self.solver.eliminate(values.copy(), *self.clues[square])
                if next(self.solver.search(otherwise), None):
                    return False
        except OutOfGuesses:
            return False
        return True
