"""Directed search for classic puzzles that chance almost never makes: extreme, or with few clues.

Keep a pool, take its best puzzle, swap one clue (or orbit) for another in every way, and put the
proper results back. The score is only a cheap guide: the rater has the last word.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from .. import engines, limits
from ..engines.base import Engine
from ..geometry import CLASSIC
from ..puzzle import Puzzle
from .attempts import Made, judged, make_plan, random_source
from .digging import Plan, count_clues, dig_together
from .request import Impossible, Request
from .symmetry import Orbit, orbits

_RARE_CLUES = 21  # about one random minimal puzzle in 400 has so few
_CLIMBS = 30
_PATIENCE = 400  # steps without a new best, before starting again from another grid
_RATINGS_A_CLIMB = 5
_POOL = 50
_PROBING_ROUNDS = 3
# Resistance to probing from which a puzzle is worth the rater's time. A band with a top needs
# puzzles that the ladder can finish, and those resist less.
_PROMISING, _PROMISING_IN_A_BAND = 330, 200

_PEERS = [[CLASSIC.index[peer] for peer in peers] for peers in CLASSIC.peers.values()]

Score = Callable[[Puzzle], float]


def needs_climb(request: Request) -> bool:
    few_clues = request.clues is not None and request.clues[-1] <= _RARE_CLUES
    return request.is_classic and (request.is_extreme or few_clues)


def by_climbing(request: Request, seed: int | str, index: int, deadline: float) -> Made:
    engine = engines.choose(request.engine, CLASSIC)
    score, promising = _goal(request)
    for attempt in range(_CLIMBS):
        plan, rng = make_plan(request, seed, index, attempt), random_source(seed, index, attempt, 0)
        [start] = dig_together([plan._replace(floor=0)], engine)
        climb = _Climb(request, engine, score, rng).records(start, deadline)
        finds = (puzzle for puzzle in climb if score(puzzle) >= promising)
        for _, puzzle in zip(range(_RATINGS_A_CLIMB), finds, strict=False):
            solution = engine.answer(puzzle, 1, None).solution or puzzle
            if made := judged(request, _padded(puzzle, solution, request, rng), solution, deadline):
                return made
    raise Impossible(f"none of {_CLIMBS} climbs reached such a puzzle; widen the rating or clues")


def _goal(request: Request) -> tuple[Score, float]:
    """What to climb on, and the score from which a puzzle may be of the kind requested."""
    most = request.clues[-1] if request.clues else 81
    if not request.is_extreme:
        return lambda puzzle: -count_clues(puzzle), -most
    from ..engines.native import NativeEngine

    kernel = NativeEngine()

    def resistance(puzzle: Puzzle) -> float:
        excess = max(0, count_clues(puzzle) - most)
        return kernel.resistance(puzzle.text() + b"\n", _PROBING_ROUNDS) / (1 + excess)

    is_open = request.band is not None and request.band[1] == math.inf
    return resistance, _PROMISING if is_open else _PROMISING_IN_A_BAND


def _padded(puzzle: Puzzle, solution: Puzzle, request: Request, rng: Random) -> Puzzle:
    """With clues added, if it has fewer than were asked for."""
    cells = bytearray(puzzle.cells)
    empty = [orbit for orbit in orbits(request.symmetry, 9) if not cells[orbit[0]]]
    for orbit in rng.sample(empty, len(empty)):
        if request.clues and 81 - cells.count(0) + len(orbit) <= request.clues[0]:
            for square in orbit:
                cells[square] = solution.cells[square]
    return puzzle.with_cells(bytes(cells))


class _Climb:
    def __init__(self, request: Request, engine: Engine, score: Score, rng: Random) -> None:
        self.orbits = orbits(request.symmetry, 9)
        self.engine = engine
        self.score = score
        self.rng = rng

    def records(self, start: Puzzle, deadline: float) -> Iterator[Puzzle]:
        """Each puzzle that beats all before it, until the climb stalls."""
        pool, seen, best, stalled = [self._entry(start)], {start}, -math.inf, 0
        while stalled < _PATIENCE:
            limits.check(deadline)
            score, _, puzzle = self.rng.choice(pool[: 1 + stalled % _POOL])
            stalled += 1
            if -score > best:
                best, stalled = -score, 0
                yield puzzle
            fresh = [
                other for other in dict.fromkeys(self._neighbours(puzzle)) if other not in seen
            ]
            seen.update(fresh)
            pool = heapq.nsmallest(_POOL, [*pool, *map(self._entry, fresh)], key=lambda e: e[:2])
            stalled = 0 if -pool[0][0] > best else stalled

    def _entry(self, puzzle: Puzzle) -> tuple[float, float, Puzzle]:
        """Ties fall at random, so that the pool keeps moving on a plateau."""
        return -self.score(puzzle), self.rng.random(), puzzle

    def _neighbours(self, puzzle: Puzzle) -> list[Puzzle]:
        """The minimal puzzles that come of swapping one of its orbits for any other."""
        dropped = self.rng.choice(self._filled(puzzle))
        line = bytes(ord(".") if s in dropped else c for s, c in enumerate(puzzle.text())) + b"\n"
        lines = [
            new
            for orbit in self.orbits
            if line[orbit[0]] == ord(".")
            for new in _fillings(line, orbit)
        ]
        counts = self.engine.answer_all(b"".join(lines), 2, None).counts
        proper = [
            Puzzle.from_text(new[:81]) for new, n in zip(lines, counts, strict=True) if n == 1
        ]
        proper = self.rng.sample(proper, min(len(proper), 16))
        return dig_together([Plan(other, self._filled(other)) for other in proper], self.engine)

    def _filled(self, puzzle: Puzzle) -> list[Orbit]:
        """Its orbits of clues, shuffled."""
        filled = [orbit for orbit in self.orbits if puzzle.cells[orbit[0]]]
        return self.rng.sample(filled, len(filled))


def _fillings(line: bytes, orbit: Orbit) -> Iterator[bytes]:
    """The line with the orbit filled in each way that its peers allow."""
    taken = [{line[peer] for peer in _PEERS[square]} for square in orbit]
    filled = bytearray(line)
    for digits in product(*([d for d in b"123456789" if d not in used] for used in taken)):
        for square, digit in zip(orbit, digits, strict=True):
            filled[square] = digit
        yield bytes(filled)
