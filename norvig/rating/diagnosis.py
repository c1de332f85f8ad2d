"""What is wrong with an improper puzzle, and how to fix it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from .. import engines
from ..batch.solve import answer
from ..puzzle import Puzzle
from ..records.results import Verdict
from ..runtime.timelimit import TimeLimit
from ..text.english import joined
from .grid import Grid
from .names import names_of
from .numbering import bits
from .steps import Step, conclusion

CLASH, NO_SOLUTION, SEVERAL, FIX = "clash", "no solution", "several solutions", "to fix it"
# A puzzle's verdict, by the technique of the first step that `explain` gives for it.
VERDICTS = {
    CLASH: Verdict.INVALID,
    NO_SOLUTION: Verdict.UNSOLVABLE,
    SEVERAL: Verdict.MULTIPLE,
}

Clues = dict[int, int]  # for each square with a clue or pencil marks, the mask of digits allowed


class Diagnosis:
    """Finds out what is wrong with a puzzle, by solving it with clues added or taken away.

    `entries` are the squares whose digits are known to be a player's, and not printed clues.
    """

    def __init__(
        self, puzzle: Puzzle, entries: list[int], notation: str, engine: str, time_limit: TimeLimit
    ) -> None:
        self.puzzle = puzzle
        self.entries = entries
        self.grid = Grid(puzzle)
        self.names = names_of(puzzle, notation)
        self.engine = engine
        self.time_limit = time_limit
        self.anything = (1 << puzzle.geometry.size) - 1
        self.clues = {s: mask for s, mask in enumerate(puzzle.masks()) if mask != self.anything}

    def steps(self, verdict: Verdict) -> Iterator[Step]:
        """What is wrong with a puzzle that has this verdict, and then how to fix it."""
        marks = [self.clues.get(square, 0) for square in range(len(self.puzzle.cells))]
        picture = self.names.picture(self.puzzle.cells, marks)
        diagnoses = {
            Verdict.INVALID: self.clashes,
            Verdict.UNSOLVABLE: self.impossibility,
            Verdict.MULTIPLE: self.ambiguity,
        }
        return (replace(step, picture=picture) for step in diagnoses[verdict]())

    def clashes(self) -> Iterator[Step]:
        """A step for each set of clues that break a rule."""
        index = self.puzzle.geometry.index
        units = dict(zip(self.grid.numbering.unit_names, self.names.unit, strict=True))
        fix = self._players_mistakes()
        advice = "" if fix else ", so keep at most one of them"
        for conflict in self.puzzle.conflicts():
            squares = self._named(index[square] for square in conflict.squares)
            if conflict.unit in units:
                clash = str(conflict._replace(unit=units[conflict.unit], squares=squares))
            else:  # a variant's rule, whose sentence ends in its squares
                clash = str(conflict).replace(joined(conflict.squares), joined(squares))
            yield Step(CLASH, None, f"{clash}{advice}", squares)
        if fix:
            yield fix

    def impossibility(self) -> Iterator[Step]:
        """Why there is no solution: any plain dead end, the clues at fault, and which to erase."""
        suspects = self.clues
        if dead_end := self._empty_squares() or self._homeless_digit():
            step, causes = dead_end
            yield step
            suspects = {square: mask for square, mask in self.clues.items() if square in causes}
        core = self._core(suspects)
        if not core:
            yield Step(NO_SOLUTION, None, "no grid at all fits these rules, so change them")
            return
        text = f"no grid has {joined([self._clue(square) for square in core])}"
        if len(core) > 1:
            text += ", though any fewer of them fit"
        yield Step(NO_SOLUTION, None, text, self._named(core))
        yield self._players_mistakes() or self._erasure(core)

    def _empty_squares(self) -> tuple[Step, set[int]] | None:
        """A step that names the squares with no candidate, and the squares that may be to blame."""
        cells, marks = self.puzzle.cells, self.grid.marks()
        empty = [square for square, digit in enumerate(cells) if not digit and not marks[square]]
        if not empty:
            return None
        verb = "has" if len(empty) == 1 else "have"
        text = f"{self.names.squares(empty)} {verb} no candidate left"
        causes = {empty[0], *bits(self.grid.numbering.peers[empty[0]])}
        return Step(NO_SOLUTION, None, text, self._named(empty)), causes

    def _homeless_digit(self) -> tuple[Step, set[int]] | None:
        """A step that names a digit with no place in a unit, and the squares to blame for it."""
        cells = self.puzzle.cells
        for unit, squares in enumerate(self.grid.numbering.units):
            placed = {cells[square] for square in squares}
            for digit, places in enumerate(self.grid.places(unit)):
                if not places and digit + 1 not in placed:
                    text = f"{self.names.digit[digit]} has no place left in {self.names.unit[unit]}"
                    holders = [square for square, cell in enumerate(cells) if cell == digit + 1]
                    return Step(NO_SOLUTION, None, text, self._named(squares)), {*squares, *holders}
        return None

    def _core(self, clues: Clues) -> Clues:
        """Cut down clues that cannot all hold, until taking away any one more gives a solution."""
        core = clues
        for square in clues:
            fewer = _without(core, square)
            if not self._count(fewer, limit=1):
                core = fewer
        return core

    def _erasure(self, core: Clues) -> Step:
        """A step that names each clue of the core whose erasure alone gives a solution."""
        culprits = [s for s in core if self._count(_without(self.clues, s), limit=1)]
        if not culprits:
            text = "erase one of those and look again, as more than one clue is wrong"
            return Step(FIX, None, text, self._named(core))
        which = self.names.squares(culprits)
        if len(culprits) > 1:
            which = f"any one of {which}"
        return Step(FIX, None, f"erase {which}, and there is a solution", self._named(culprits))

    def _players_mistakes(self) -> Step | None:
        """A step that names the player's entries and pencil marks to erase.

        None if the printed clues have no solution themselves. Also None if there are no entries and
        the clues alone have several solutions: the marks are then part of the puzzle.
        """
        pencilled = [square for square in self.clues if not self.puzzle.cells[square]]
        players = [*self.entries, *pencilled]
        kept = {square: mask for square, mask in self.clues.items() if square not in players}
        solutions = self._count(kept, limit=2) if players else 0
        if not solutions or (solutions > 1 and not self.entries):
            return None
        for square in players:
            if self._count(more := kept | {square: self.clues[square]}, limit=1):
                kept = more
        things = []
        if entries := [square for square in self.entries if square not in kept]:
            noun = "entry" if len(entries) == 1 else "entries"
            things.append(f"your {noun} in {self.names.squares(entries)}")
        if marks := [square for square in pencilled if square not in kept]:
            things.append(f"your pencil marks in {self.names.squares(marks)}")
        text = f"erase {', and '.join(things)}, and there is a solution"
        return Step(FIX, None, text, self._named(entries + marks))

    def ambiguity(self) -> Iterator[Step]:
        """Where two solutions differ, and the clues to add so that only one solution is left."""
        first, second = self._two_solutions(self.clues)
        squares, digit = _differences(first, second), self.names.digit
        readings = (" ".join(digit[grid[s] - 1] for s in squares) for grid in (first, second))
        where = self.names.squares(squares)
        text = f"two of them differ in {where}, which can hold {', or '.join(readings)}"
        yield Step(SEVERAL, None, text, self._named(squares))
        added = self._one_clue() or self._clues_for(first)
        placed = tuple(self.names.candidate[s * len(digit) + bits(added[s])[0]] for s in added)
        text = f"{conclusion(placed, ())}, and the solution is unique"
        yield Step(FIX, None, text, self._named(added), placed)

    def _one_clue(self) -> Clues:
        """The first clue in reading order that leaves just one solution, or none if none does.

        A clue that two solutions share will not do. So each trial that finds two solutions also
        rules out most of the other clues, and few need a trial of their own.
        """
        shared: set[tuple[int, int]] = set()
        for square, candidates in enumerate(self.grid.marks()):
            for digit in bits(candidates):
                if (square, digit + 1) in shared:
                    continue
                found = self._two_solutions(self.clues | {square: 1 << digit}, self.engine)
                if len(found) == 1:
                    return {square: 1 << digit}
                if found:
                    shared |= set(enumerate(found[0])) & set(enumerate(found[1]))
        return {}

    def _clues_for(self, solution: bytes) -> Clues:
        """Clues to add that leave only this solution, and of which none is needless."""
        added: Clues = {}
        while others := [s for s in self._two_solutions(self.clues | added) if s != solution]:
            square = _differences(solution, others[0])[0]
            added[square] = 1 << solution[square] - 1
        for square in list(added):
            if self._count(self.clues | _without(added, square), limit=2) == 1:
                del added[square]
        return dict(sorted(added.items()))

    def _two_solutions(self, clues: Clues, engine: str = "python") -> list[bytes]:
        """Up to two solutions. Engines differ in which, so any that the user sees are Python's."""
        self.time_limit.check()
        puzzle = self._puzzle(clues)
        try:
            found = engines.choose(engine, puzzle.geometry).solutions(
                puzzle, self.time_limit.left()
            )
            return [solution.cells for solution in islice(found, 2)]
        except TimeoutError:
            raise self.time_limit.error() from None  # it names the whole limit, not what was left

    def _count(self, clues: Clues, limit: int) -> int:
        self.time_limit.check()
        return answer(self._puzzle(clues), limit, self.engine, self.time_limit).found

    def _puzzle(self, clues: Clues) -> Puzzle:
        masks = [clues.get(square, self.anything) for square in range(len(self.puzzle.cells))]
        return Puzzle.from_marks(masks, self.puzzle.geometry)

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
