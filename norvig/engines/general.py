"""The general engine in C, for any geometry. This passes it the geometry as data."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from .. import verify
from ..geometry import Geometry, Square
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from . import _general
from .base import Answer, Engine, OutOfTime

PAUSED, AT_LIMIT, FINISHED, OUT_OF_SCRIPT = range(4)  # why a search stopped
LARGEST_LIMIT = 2**63 - 1

# The C comes back this often, so that Python notices a time limit or Ctrl-C.
_MICROSECONDS_A_SLICE = 10_000

Description = tuple[int, bytes, bytes, bytes, bytes, bytes]


class GeneralEngine(Engine):
    name = "native"

    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        search = Search.of(puzzle, timeout)
        solution = _checked(search.latest, puzzle) if search.reach(1) else None
        if solution and limit > 1:
            search.reach(min(limit, LARGEST_LIMIT))
        return Answer(search.found, solution, search.guesses)

    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        search = Search.of(puzzle, timeout)
        while search.reach(search.found + 1):
            yield _checked(search.latest, puzzle)


class Search:
    """One search in the C, with the solutions that it has `found`, the `latest`, and its `guesses`.

    `_general.pyi` describes the grid and the script.
    """

    def __init__(
        self,
        grid: bytes,
        description: Description,
        time_limit: TimeLimit,
        script: bytes | None = None,
    ) -> None:
        self._search = _general.start(grid, *description, script)
        self._time_limit = time_limit
        self.stopped, self.found, self.guesses, self.latest = PAUSED, 0, 0, b""

    @classmethod
    def of(cls, puzzle: Puzzle, timeout: float | None) -> Search:
        return cls(grid_of(puzzle), describe(puzzle.geometry), TimeLimit(timeout))

    def reach(self, limit: int) -> bool:
        """Go on until so many solutions are found in all. False if the search ends first."""
        while self._time_limit.left():
            state = _general.advance(self._search, limit, _MICROSECONDS_A_SLICE)
            self.stopped, self.found, self.guesses, self.latest = state
            if self.stopped != PAUSED:
                return self.stopped == AT_LIMIT
        raise OutOfTime(self._time_limit.seconds, self.guesses)


def takes(geometry: Geometry) -> bool:
    """Whether the C has room for the geometry. It takes up to 150 units."""
    return len(geometry.named_units) <= _general.most_units()


def grid_of(puzzle: Puzzle) -> bytes:
    """A puzzle's clues or pencil marks, as the C takes them."""
    return array("I", puzzle.marks).tobytes() if puzzle.marks else puzzle.cells


def describe(geometry: Geometry) -> Description:
    """The geometry as the C takes it. Only the cages differ along a list of killers."""
    cages = _lists(geometry, [cage.squares for cage in geometry.cages])
    totals = array("I", [cage.total for cage in geometry.cages]).tobytes()
    return *_describe_grid(geometry.without_cages), cages, totals


@lru_cache(maxsize=64)
def _describe_grid(geometry: Geometry) -> tuple[int, bytes, bytes, bytes]:
    units = _lists(geometry, geometry.named_units.values())
    groups = _lists(geometry, [group.squares for group in geometry.groups])
    return geometry.size, units, groups, _lists(geometry, geometry.non_consecutive)


def _lists(geometry: Geometry, lists: Iterable[Sequence[Square]]) -> bytes:
    numbers, place_of = [], geometry.index.__getitem__
    for squares in lists:
        numbers.append(len(squares))
        numbers += map(place_of, squares)
    return array("H", numbers).tobytes()


def _checked(cells: bytes, puzzle: Puzzle) -> Puzzle:
    """The solution, once code that shares nothing with the C has confirmed it."""
    if not verify.solves(cells, puzzle):
        raise RuntimeError(f"the native engine gave a wrong answer for {puzzle}; use another")
    return puzzle.with_cells(cells)
