"""What is wrong with an improper puzzle, and how to mend it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from .. import engines
from ..puzzle import Puzzle
from ..solving import answer
from ..timelimit import TimeLimit
from .layout import layout_of
from .names import names_of
from .steps import Step, conclusion, listed

CLASH, NO_SOLUTION, SEVERAL, MEND = "clash", "no solution", "several solutions", "to mend it"
VERDICTS = {CLASH: "invalid", NO_SOLUTION: "unsolvable", SEVERAL: "multiple"}  # by the first step

Clues = dict[int, int]  # for each square with a clue or pencil marks, the mask of digits allowed


class Diagnosis:
    """Asks the solver about the puzzle with clues added or taken away."""

    def __init__(self, puzzle: Puzzle, notation: str, engine: str, time_limit: TimeLimit) -> None:
        self.puzzle = puzzle
        self.names = names_of(puzzle, notation)
        self.engine = engine
        self.time_limit = time_limit
        self.anything = (1 << puzzle.geometry.size) - 1
        self.clues = {s: mask for s, mask in enumerate(puzzle.masks()) if mask != self.anything}

    def steps(self, verdict: str) -> Iterator[Step]:
        marks = [self.clues.get(square, 0) for square in range(len(self.puzzle.cells))]
        position = self.names.position(self.puzzle.cells, marks)
        diagnose = {"invalid": self.clashes, "multiple": self.ambiguity}
        return (step._at(position) for step in diagnose.get(verdict, self.impossibility)())

    def clashes(self) -> Iterator[Step]:
        geometry = self.puzzle.geometry
        houses = dict(zip(layout_of(geometry).house_names, self.names.house, strict=True))
        for conflict in self.puzzle.conflicts():
            squares = self._named(geometry.index[square] for square in conflict.squares)
            clash = conflict._replace(unit=houses[conflict.unit], squares=squares)
            yield Step(CLASH, None, f"{clash}, so keep at most one of them", squares)

    def impossibility(self) -> Iterator[Step]:
        """A minimal set of clues that cannot hold together (the core), and which one to erase."""
        core = self.clues
        for square in self.clues:
            if not self._count(fewer := _without(core, square), limit=1):
                core = fewer
        if not core:
            yield Step(NO_SOLUTION, None, "no grid at all fits these units, so change them")
            return
        clues = listed(self._clue(square) for square in core)
        text = f"no grid has {clues}" + ", though any fewer of them fit" * (len(core) > 1)
        yield Step(NO_SOLUTION, None, text, self._named(core))
        yield self._erasure(core)

    def _erasure(self, core: Clues) -> Step:
        if culprits := [s for s in core if self._count(_without(self.clues, s), limit=1)]:
            any_one = "any one of " * (len(culprits) > 1)
            text = f"erase {any_one}{self.names.squares(culprits)}, and there is a solution"
            return Step(MEND, None, text, self._named(culprits))
        text = "erase one of those and look again, as more than one clue is wrong"
        return Step(MEND, None, text, self._named(core))

    def ambiguity(self) -> Iterator[Step]:
        """Where two solutions differ, and a minimal set of clues that leaves only the first."""
        first, second = self._two_solutions(self.clues)
        squares, digit = _differences(first, second), self.names.digit
        readings = (" ".join(digit[grid[s] - 1] for s in squares) for grid in (first, second))
        where = self.names.squares(squares)
        text = f"two of them differ in {where}, which can hold {', or '.join(readings)}"
        yield Step(SEVERAL, None, text, self._named(squares))
        added = self._clues_for(first)
        placed = tuple(self.names.candidate[s * len(digit) + first[s] - 1] for s in added)
        text = f"{conclusion(placed, ())}, and the solution is unique"
        yield Step(MEND, None, text, self._named(added), placed)

    def _clues_for(self, solution: bytes) -> Clues:
        added: Clues = {}
        while others := [s for s in self._two_solutions(self.clues | added) if s != solution]:
            square = _differences(solution, others[0])[0]
            added[square] = 1 << solution[square] - 1
        for square in list(added):
            if self._count(self.clues | _without(added, square), limit=2) == 1:
                del added[square]
        return dict(sorted(added.items()))

    def _two_solutions(self, clues: Clues) -> list[bytes]:
        # Engines differ in which solutions come first, so always ask the same engine.
        found = engines.load("python").solutions(self._puzzle(clues), self._time_left())
        return [solution.cells for solution in islice(found, 2)]

    def _count(self, clues: Clues, limit: int) -> int:
        self.time_limit.check()
        return answer(self._puzzle(clues), limit, self.engine, self.time_limit).found

    def _puzzle(self, clues: Clues) -> Puzzle:
        masks = [clues.get(square, self.anything) for square in range(len(self.puzzle.cells))]
        return Puzzle.from_marks(masks, self.puzzle.geometry)

    def _time_left(self) -> float | None:
        self.time_limit.check()
        return self.time_limit.left()

    def _clue(self, square: int) -> str:
        mask = self.clues[square]
        digits = self.names.digits(mask, "or") if mask else "no candidate"
        return f"{digits} in {self.names.square[square]}"

    def _named(self, squares: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names.square[square] for square in squares)


def _without(clues: Clues, square: int) -> Clues:
    return {other: mask for other, mask in clues.items() if other != square}


def _differences(first: bytes, second: bytes) -> list[int]:
    return [square for square in range(len(first)) if first[square] != second[square]]
