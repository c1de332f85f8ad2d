"""Large grids, by clause learning: MiniSat 2.2, from the optional python-sat package.

There is a variable for each candidate that singles leave, and an exactly-one constraint for each
square and for each digit in each unit.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from pysat.solvers import Minisat22

from ..geometry import Geometry
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from .base import Answer, Engine, tally

Indexes = Sequence[Sequence[int]]

# MiniSat returns after this many conflicts, so that a time limit or Ctrl-C is noticed.
_SLICE = 2000


class SatEngine(Engine):
    name = "sat"

    def answer(self, puzzle: Puzzle, limit: int, timeout: float | None) -> Answer:
        with Minisat22() as minisat:
            solutions = _solutions(minisat, puzzle, TimeLimit(timeout))
            return tally(solutions, limit, timeout, lambda: minisat.accum_stats()["decisions"])

    def solutions(self, puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
        with Minisat22() as minisat:
            yield from _solutions(minisat, puzzle, TimeLimit(timeout))


def _solutions(minisat: Minisat22, puzzle: Puzzle, time_limit: TimeLimit) -> Iterator[Puzzle]:
    units, peers = _indexes(puzzle.geometry)
    masks = _without_solved_peers(list(puzzle.masks()), peers)
    size = puzzle.geometry.size
    options = [(i, bit) for i, mask in enumerate(masks) for bit in range(size) if mask >> bit & 1]
    for group in _groups(options, units, size):
        time_limit.check()
        if not group:
            return
        minisat.add_clause(group)
        for pair in combinations([-variable for variable in group], 2):
            minisat.add_clause(pair)
    while _satisfiable(minisat, time_limit):
        chosen = [variable for variable in minisat.get_model() if variable > 0]
        yield puzzle.with_cells(bytes(options[variable - 1][1] + 1 for variable in chosen))
        minisat.add_clause([-variable for variable in chosen])


@lru_cache(maxsize=16)
def _indexes(geometry: Geometry) -> tuple[Indexes, Indexes]:
    """The units and the peers, with squares as numbers."""
    index = geometry.index
    units = [[index[square] for square in unit] for unit in geometry.named_units.values()]
    return units, [[index[peer] for peer in peers] for peers in geometry.peers.values()]


def _without_solved_peers(masks: list[int], peers: Indexes) -> list[int]:
    solved = [square for square, mask in enumerate(masks) if mask.bit_count() == 1]
    for square in solved:  # it grows as we walk it
        digit = masks[square]
        for peer in peers[square]:
            if masks[peer] & digit:
                masks[peer] ^= digit
                if masks[peer].bit_count() == 1:
                    solved.append(peer)
    return masks


def _groups(options: list[tuple[int, int]], units: Indexes, size: int) -> Iterator[list[int]]:
    """The sets of variables of which exactly one is true. Variable n is `options[n - 1]`."""
    in_square: list[list[int]] = [[] for _ in range(size * size)]
    for variable, (square, _) in enumerate(options, 1):
        in_square[square].append(variable)
    yield from in_square
    for unit in units:
        places: list[list[int]] = [[] for _ in range(size)]
        for square in unit:
            for variable in in_square[square]:
                places[options[variable - 1][1]].append(variable)
        yield from places


def _satisfiable(minisat: Minisat22, time_limit: TimeLimit) -> bool:
    outcome = None
    while outcome is None:
        time_limit.check()
        minisat.conf_budget(_SLICE)
        # Expecting an interrupt makes it release the GIL, and leave Ctrl-C to Python.
        outcome = minisat.solve_limited(expect_interrupt=True)
    return bool(outcome)
