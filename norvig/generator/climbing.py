"""Directed search for classic puzzles that chance almost never makes: extreme, or with few clues.

Keep a pool, take its best puzzle, swap one clue (or orbit) for another in every way, and put the
proper results back. The score is only a cheap guide: the rater has the last word.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from .. import engines
from ..engines.base import Engine
from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..timelimit import TimeLimit
from .attempts import dig, make_plan, random_source
from .digging import Plan, dig_together, filled_orbits, without_clues
from .judging import Made, clues_off, judged
from .request import Request
from .swapping import completions
from .symmetry import Orbit, orbits

# To change any of these would change the puzzles of a seed.
_RARE_CLUES = 21  # about one random minimal puzzle in 400 has so few
CLIMBS = 80  # some minutes' worth
_PATIENCE = 150  # steps without a new best, before starting again from another grid
_RATINGS_A_CLIMB = 20  # if so many fail, an easy pattern runs in the whole family
_POOL = 50  # enough to back out of a dead end
_NEIGHBOURS = 16  # to dig at each step: as many as the kernel solves at once with AVX2
_PROBING_ROUNDS = 3  # a puzzle of 9.0 seldom lasts longer
_PROMISING = 230  # below this resistance, few puzzles reach 9.0

Score = Callable[[Puzzle], float]


def needs_climb(request: Request) -> bool:
    few_clues = request.clues is not None and request.clues[-1] <= _RARE_CLUES
    return request.is_classic and (request.is_extreme or few_clues)


def by_climbing(
    request: Request, seed: int | str, index: int, time_limit: TimeLimit
) -> Made | None:
    engine = engines.choose(request.engine, CLASSIC)
    score, promising = _goal(request)
    for attempt in range(CLIMBS):
        start = dig(make_plan(request, seed, index, attempt, time_limit), request, time_limit)
        climb = _Climb(request, engine, score, random_source(seed, index, attempt, 0), time_limit)
        finds = (puzzle for puzzle in climb.records(start) if score(puzzle) >= promising)
        for puzzle in islice(finds, _RATINGS_A_CLIMB):
            solution = engine.answer(puzzle, 1, None).solution
            if solution and (made := judged(request, puzzle, solution, time_limit)):
                return made
    return None


def _goal(request: Request) -> tuple[Score, float]:
    """What to climb on, and the score from which a puzzle may be of the kind requested."""
    if not request.is_extreme:
        return lambda puzzle: -clues_off(request, puzzle), 0
    kernel = engines.kernel()

    def resistance(puzzle: Puzzle) -> float:
        """How many candidates survive being assumed and propagated, less if the clues are off."""
        survivors = kernel.resistance(puzzle.text() + b"\n", _PROBING_ROUNDS)
        return survivors / (1 + clues_off(request, puzzle))

    return resistance, _PROMISING


class _Climb:
    def __init__(
        self, request: Request, engine: Engine, score: Score, rng: Random, time_limit: TimeLimit
    ) -> None:
        self.orbits = orbits(request.symmetry, 9)
        self.floor = request.clues[0] if request.clues else 0
        self.engine = engine
        self.score = score
        self.rng = rng
        self.time_limit = time_limit

    def records(self, start: Puzzle) -> Iterator[Puzzle]:
        """Each puzzle that beats all before it, until the climb stalls."""
        pool, seen, best, stalled = [self._entry(start)], {start}, -math.inf, 0
        while stalled < _PATIENCE:
            self.time_limit.check()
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
        """Sorts with the best first. Ties fall at random, so that the pool moves on a plateau."""
        return -self.score(puzzle), self.rng.random(), puzzle

    def _neighbours(self, puzzle: Puzzle) -> list[Puzzle]:
        """Some proper puzzles that come of swapping one of its orbits for another, dug anew."""
        grid = without_clues(puzzle, self.rng.choice(self._shuffled_orbits(puzzle)))
        lines = completions(grid, self.orbits, self.engine, self.time_limit)
        some = self.rng.sample(lines, min(len(lines), _NEIGHBOURS))
        chosen = [Puzzle.from_text(line[:81]) for line in some]
        plans = [Plan(start, self._shuffled_orbits(start), self.floor) for start in chosen]
        return dig_together(plans, self.engine, self.time_limit)

    def _shuffled_orbits(self, puzzle: Puzzle) -> list[Orbit]:
        filled = filled_orbits(puzzle, self.orbits)
        return self.rng.sample(filled, len(filled))
