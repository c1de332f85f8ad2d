"""Taking clues away, an orbit at a time, for as long as one solution remains.

The two ways here give the same puzzle for the same plan, so engines never change a seed's run.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..batch import Batch
from ..engines import limits
from ..engines.base import Engine
from ..engines.limits import OutOfGuesses, metered
from ..puzzle import Puzzle
from ..solver import Solver, Values
from .symmetry import Orbit

# Above 9x9, a clue stays if proving it needless takes more guesses than this.
GUESS_BUDGET = 40
BLANK = ord(".")


class Plan(NamedTuple):
    start: Puzzle  # a full grid, or any puzzle with one solution
    order: Sequence[Orbit]  # the clues to try without
    floor: int = 0  # never go below this many clues


def count_clues(puzzle: Puzzle) -> int:
    return len(puzzle.cells) - puzzle.cells.count(0)


def dig_together(plans: Sequence[Plan], engine: Engine) -> list[Puzzle]:
    """Classic grids in step, so that each round of removals is one batch for the engine."""
    lines = [plan.start.text() + b"\n" for plan in plans]
    for step in range(max((len(plan.order) for plan in plans), default=0)):
        trials = {
            n: without(lines[n], plan.order[step])
            for n, plan in enumerate(plans)
            if step < len(plan.order)
        }
        counts = engine.answer_all(Batch(b"".join(trials.values())), 2, None).counts
        for (n, trial), found in zip(trials.items(), counts, strict=True):
            if found == 1 and 81 - trial.count(BLANK) >= plans[n].floor:
                lines[n] = trial
    return [Puzzle.from_text(line[:81]) for line in lines]


def without(line: bytes, orbit: Orbit) -> bytes:
    for square in orbit:
        line = line[:square] + b"." + line[square + 1 :]
    return line


def dig_alone(plan: Plan, deadline: float) -> Puzzle:
    """A full grid of any geometry, through `Solver`."""
    digger = _Digger(plan, deadline)
    geometry = plan.start.geometry
    kept = digger.needed(dict.fromkeys(geometry.squares, geometry.symbols), plan.order)
    clues = {square for orbit in kept for square in orbit}
    return plan.start.with_cells(bytes(v * (s in clues) for s, v in enumerate(plan.start.cells)))


class _Digger:
    def __init__(self, plan: Plan, deadline: float) -> None:
        geometry = plan.start.geometry
        self.solver = metered(Solver, geometry)
        self.solver.deadline = deadline
        self.solver.budget = GUESS_BUDGET if geometry.size > 9 else math.inf
        self.answer = list(plan.start.candidates().items())
        self.spare = len(self.answer) - plan.floor

    def needed(self, values: Values, orbits: Sequence[Orbit]) -> list[Orbit]:
        """Which of these orbits must stay, tried in order; `values` holds all the other clues.

        Halving lets the trials share their propagation, where each would otherwise repeat it.
        """
        if len(orbits) == 1:
            return [] if self._can_remove(values, orbits[0]) else [orbits[0]]
        first, second = orbits[: len(orbits) // 2], orbits[len(orbits) // 2 :]
        kept = self.needed(self._with_clues(values, second), first)
        return kept + self.needed(self._with_clues(values, kept), second)

    def _with_clues(self, values: Values, orbits: Sequence[Orbit]) -> Values:
        clues = [self.answer[square] for orbit in orbits for square in orbit]
        ruled_out = [(square, d) for square, digit in clues for d in values[square] if d != digit]
        values = values.copy()
        self.solver.propagate(values, ruled_out)
        return values

    def _can_remove(self, values: Values, orbit: Orbit) -> bool:
        """A second solution would have to differ in the orbit, so look only there."""
        limits.check(self.solver.deadline)
        if len(orbit) > self.spare:
            return False
        self.solver.guesses = 0
        try:
            for square in orbit:
                otherwise = self.solver.eliminate(values.copy(), *self.answer[square])
                if next(self.solver.search(otherwise), None):
                    return False
        except OutOfGuesses:
            return False
        self.spare -= len(orbit)
        return True
