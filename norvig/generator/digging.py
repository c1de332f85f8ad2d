"""Taking clues away, an orbit at a time, for as long as one solution remains.

`dig_together`, `_dig_in_c` and `_Digger` give the same puzzle for the same plan, so engines never
change a seed's run.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..engines.base import Engine
from ..engines.meters import OutOfGuesses, Timed
from ..engines.scripted import Scripted, runs_in_c
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..runtime.timelimit import TimeLimit
from ..solver import Values
from .symmetry import Orbit

# Above 9x9, and under the non-consecutive rule, a clue stays if proving it needless takes more
# guesses than this. The last few proofs could otherwise take hours, and so would solving by hand.
GUESS_BUDGET = 40
BLANK = ord(".")


class Plan(NamedTuple):
    """What to dig, and how."""

    start: Puzzle  # a full grid, or any puzzle with one solution
    order: Sequence[Orbit]  # all its clues, in the order in which to try without them
    floor: int = 0  # never go below this many clues
    without_guessing: bool = False  # whether propagation alone must solve the puzzle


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
    plan: Plan,
    time_limit: TimeLimit,
    engine: str = "auto",
    is_too_hard: Callable[[Puzzle], bool] | None = None,
) -> Puzzle:
    """Dig a grid of any geometry, in C unless the engine is Python.

    In Python, `is_too_hard` is asked about each puzzle on the way that singles do not solve, and
    can end the digging there.
    """
    geometry = plan.start.geometry
    if runs_in_c(geometry, engine):
        return _dig_in_c(plan, time_limit)
    digger = _Digger(plan, time_limit, is_too_hard)
    values = digger.solver.enforce(dict.fromkeys(geometry.squares, geometry.symbols))
    assert values
    digger.dig(values, plan.order)
    return digger.puzzle


def _script_for(geometry: Geometry) -> bytes | None:
    """The script of the search that must prove a clue needless, or None if any search may."""
    return bytes(GUESS_BUDGET) if geometry.size > 9 or geometry.non_consecutive else None


def _dig_in_c(plan: Plan, time_limit: TimeLimit) -> Puzzle:
    """What `_Digger` does, with a search in the general engine for each trial."""
    from ..engines.general import FINISHED, Search, describe

    geometry = plan.start.geometry
    description, script = describe(geometry), _script_for(geometry)
    anything, clues = (1 << geometry.size) - 1, plan.start.masks()

    def is_needless(marks: array[int], orbit: Orbit) -> bool:
        if plan.without_guessing:
            return Search(marks.tobytes(), description, time_limit, b"").reach(1)
        for square in orbit:
            otherwise = marks[:]
            otherwise[square] ^= clues[square]
            search = Search(otherwise.tobytes(), description, time_limit, script)
            if search.reach(1) or search.stopped != FINISHED:
                return False
        return True

    marks, spare = array("I", clues), count_clues(plan.start) - plan.floor
    for orbit in plan.order:
        fewer = marks[:]
        for square in orbit:
            fewer[square] = anything
        if len(orbit) <= spare and is_needless(fewer, orbit):
            marks, spare = fewer, spare - len(orbit)
    return Puzzle.from_marks(marks, geometry)


class _Digger:
    """Digs through the readable solver. `puzzle` is what is left so far."""

    def __init__(
        self, plan: Plan, time_limit: TimeLimit, is_too_hard: Callable[[Puzzle], bool] | None
    ) -> None:
        geometry = plan.start.geometry
        self.script = _script_for(geometry)
        self.solver = Timed(geometry) if self.script is None else Scripted(geometry)
        self.solver.time_limit = time_limit
        self.without_guessing = plan.without_guessing
        self.puzzle = plan.start
        self.clues = list(plan.start.candidates().items())  # (square, digit), by the square's index
        self.spare = count_clues(plan.start) - plan.floor  # how many more may go
        self.is_too_hard = is_too_hard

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
        if (
            self.is_too_hard
            and max(map(len, values.values())) > 1
            and self.is_too_hard(self.puzzle)
        ):
            self.spare = 0

    def _is_needless(self, values: Values, orbit: Orbit) -> bool:
        """Whether the orbit can go. A second solution would differ there, so look only for that."""
        if self.without_guessing:
            return max(map(len, values.values())) == 1
        try:
            for square in orbit:
                if isinstance(self.solver, Scripted):
                    self.solver.script = iter(self.script or b"")
                otherwise = self.solver.eliminate(values.copy(), *self.clues[square])
                if next(self.solver.search(otherwise), None):
                    return False
        except OutOfGuesses:
            return False
        return True
