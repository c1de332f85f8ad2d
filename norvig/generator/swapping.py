"""The proper classic puzzles that are one clue, or one orbit, away from a grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, product
from operator import itemgetter

from ..engines.base import Engine
from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..timelimit import TimeLimit
from .digging import BLANK, are_proper
from .symmetry import Orbit

_DIGITS = b"123456789"
_PEERS_OF = [itemgetter(*map(CLASSIC.index.get, peers)) for peers in CLASSIC.peers.values()]


def completions(
    grid: Puzzle, orbits: Sequence[Orbit], engine: Engine, time_limit: TimeLimit
) -> list[bytes]:
    """Each way to fill one of the grid's empty orbits that leaves one solution, as a line."""
    line = grid.text() + b"\n"
    lines = [new for orbit in orbits if line[orbit[0]] == BLANK for new in _fillings(line, orbit)]
    return list(compress(lines, are_proper(lines, engine, time_limit)))


def _fillings(line: bytes, orbit: Orbit) -> Iterator[bytes]:
    """The line with the orbit filled in each way that its peers allow."""
    allowed = [_DIGITS.translate(None, bytes(_PEERS_OF[square](line))) for square in orbit]
    filled = bytearray(line)
    for digits in product(*allowed):
        for square, digit in zip(orbit, digits, strict=True):
            filled[square] = digit
        yield bytes(filled)
