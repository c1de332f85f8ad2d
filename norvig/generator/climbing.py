"""Directed search for classic puzzles that chance almost never makes: extreme, or with few clues.

Keep a pool, take its best puzzle, swap one clue (or orbit) for another in every way, and put the
proper results back. The score is only a cheap guide: the rater has the last word.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice, product
from random import Random

from .. import engines
from ..batch import Batch
from ..engines import limits
from ..engines.base import Engine
from ..geometry import CLASSIC
from ..puzzle import Puzzle
from .attempts import Made, judged, make_plan, random_source
from .digging import BLANK, Plan, count_clues, dig_together, without
from .request import Impossible, Request
from .symmetry import Orbit, orbits

_RARE_CLUES = 21  # about one random minimal puzzle in 400 has so few
_CLIMBS = 80
_PATIENCE = 150  # steps without a new best, before starting again from another grid
_RATINGS_A_CLIMB = 20
_POOL = 50
_PROBING_ROUNDS = 3
_PROMISING = 230  # the resistance to probing from which a puzzle is worth rating

_PEERS = [[CLASSIC.index[peer] for peer in peers] for peers in CLASSIC.peers.values()]

Score = Callable[[Puzzle], float]


def needs_climb(request: Request) -> bool:
    few_clues = request.clues is not None and request.clues[-1] <= _RARE_CLUES
    return request.is_classic and (request.is_extreme or few_clues)


def by_climbing(request: Request, seed: int | str, index: int, deadline: float) -> Made:
    engine = engines.choose(request.engine, CLASSIC)
    score, promising = _goal(request)
    for attempt in range(_CLIMBS):
        [start] = dig_together([make_plan(request, seed, index, attempt)], engine)
        climb = _Climb(request, engine, score, random_source(seed, index, attempt, 0))
        finds = (puzzle for puzzle in climb.records(start, deadline) if score(puzzle) >= promising)
        for puzzle in islice(finds, _RATINGS_A_CLIMB):
            solution = engine.answer(puzzle, 1, None).solution
            if solution and (made := judged(request, puzzle, solution, deadline)):
                return made
    raise Impossible(f"none of {_CLIMBS} climbs reached such a puzzle; widen the rating or clues")


def _goal(request: Request) -> tuple[Score, float]:
    """What to climb on, and the score from which a puzzle may be of the kind requested."""

    def clues_off(puzzle: Puzzle) -> int:
        return min((abs(count_clues(puzzle) - n) for n in request.clues or ()), default=0)

    if not request.is_extreme:
        return lambda puzzle: -clues_off(puzzle), 0
    from ..engines.native import NativeEngine

    kernel = NativeEngine()

    def resistance(puzzle: Puzzle) -> float:
        return kernel.resistance(puzzle.text() + b"\n", _PROBING_ROUNDS) / (1 + clues_off(puzzle))

    return resistance, _PROMISING


class _Climb:
    def __init__(self, request: Request, engine: Engine, score: Score, rng: Random) -> None:
        self.orbits = orbits(request.symmetry, 9)
        self.floor = request.clues[0] if request.clues else 0
        self.engine = engine
        self.score = score
        self.rng = rng

    def records(self, start: Puzzle, deadline: float) -> Iterator[Puzzle]:
        """Each puzzle that beats all before it, until the climb stalls."""
        pool, seen, best, stalled = [self._entry(start)], {start}, -math.inf, 0
        while stalled < _PATIENCE:
            limits.check(deadline)
            if -pool[0][0] > best:
                best, stalled = -pool[0][0], 0
                yield pool[0][2]
            # The longer it stalls, the deeper into the pool it reaches.
            _, _, puzzle = self.rng.choice(pool[: 1 + stalled % _POOL])
            fresh = [new for new in dict.fromkeys(self._neighbours(puzzle)) if new not in seen]
            seen.update(fresh)
            pool = heapq.nsmallest(_POOL, [*pool, *map(self._entry, fresh)], key=lambda e: e[:2])
            stalled += 1

    def _entry(self, puzzle: Puzzle) -> tuple[float, float, Puzzle]:
        """Ties fall at random, so that the pool keeps moving on a plateau."""
        return -self.score(puzzle), self.rng.random(), puzzle

    def _neighbours(self, puzzle: Puzzle) -> list[Puzzle]:
        """Some proper puzzles that come of swapping one of its orbits for another, dug anew."""
        line = without(puzzle.text() + b"\n", self.rng.choice(self._filled(puzzle)))
        empty = [orbit for orbit in self.orbits if line[orbit[0]] == BLANK]
        lines = [new for orbit in empty for new in _fillings(line, orbit)]
        counts = self.engine.answer_all(Batch(b"".join(lines)), 2, None).counts
        proper = [new for new, found in zip(lines, counts, strict=True) if found == 1]
        chosen = [
            Puzzle.from_text(new[:81]) for new in self.rng.sample(proper, min(len(proper), 16))
        ]
        return dig_together([Plan(p, self._filled(p), self.floor) for p in chosen], self.engine)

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
