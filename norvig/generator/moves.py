"""The moves of the local search: from a classic puzzle to proper ones that are a clue or two away.

Under a symmetry, clues come and go an orbit at a time. Each move gives its puzzles as lines.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import compress, product
from operator import itemgetter
from random import Random

from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..runtime.timelimit import TimeLimit
from .digging import BLANK, are_proper, empty_orbits, filled_orbits, with_clues, without_clues
from .request import Request
from .symmetry import Orbit

Move = Callable[[Request, Puzzle, Random, TimeLimit], list[bytes]]

_GROWN_GRIDS = 10  # with a clue more, at each wide move: without them, clues could only dwindle
_DIGITS = b"123456789"
_PEERS_OF = [itemgetter(*map(CLASSIC.index.get, peers)) for peers in CLASSIC.peers.values()]


def narrow_move(
    request: Request, puzzle: Puzzle, rng: Random, time_limit: TimeLimit
) -> list[bytes]:
    """Take out one clue at random, and put in any other. This tries about 250 grids."""
    orbit = rng.choice(filled_orbits(puzzle, request.orbits))
    return _completions(request, without_clues(puzzle, orbit), time_limit)


def wide_move(request: Request, puzzle: Puzzle, rng: Random, time_limit: TimeLimit) -> list[bytes]:
    """Take out each clue in turn, and put in any other, or sometimes two: about 9,000 grids."""
    loosened = [without_clues(puzzle, orbit) for orbit in filled_orbits(puzzle, request.orbits)]
    grown = []
    if empty := empty_orbits(puzzle, request.orbits):
        solution = request.solution_of(puzzle)
        for _ in range(_GROWN_GRIDS):
            grown.append(with_clues(rng.choice(loosened), solution, [rng.choice(empty)]))
    return [line for grid in loosened + grown for line in _completions(request, grid, time_limit)]


def _completions(request: Request, grid: Puzzle, time_limit: TimeLimit) -> list[bytes]:
    """Each way to fill one of the grid's empty orbits that leaves exactly one solution."""
    line = grid.text() + b"\n"
    empty = [orbit for orbit in request.orbits if line[orbit[0]] == BLANK]
    lines = [filled for orbit in empty for filled in fillings(line, orbit)]
    return list(compress(lines, are_proper(lines, request.classic_engine, time_limit)))


def fillings(line: bytes, orbit: Orbit) -> Iterator[bytes]:
    """The line with the orbit filled in each way that its peers allow."""
    allowed = [_DIGITS.translate(None, bytes(_PEERS_OF[square](line))) for square in orbit]
    filled = bytearray(line)
    for digits in product(*allowed):
        for square, digit in zip(orbit, digits, strict=True):
            filled[square] = digit
        yield bytes(filled)
