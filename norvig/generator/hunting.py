"""Directed search for classic puzzles that need nested chains.

Like `climbing`, it swaps clues and favours puzzles that resist probing. But resistance alone leads
to puzzles that one pair would crack, and stops rising at about 10.5. So here each puzzle that looks
best is rated exactly, and the search goes on from those whose ratings are nearest the request.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from .. import engines
from ..puzzle import Puzzle
from ..rating import Rating
from ..timelimit import TimeLimit
from .attempts import dig, make_plan, random_source
from .digging import (
    Plan,
    count_clues,
    dig_together,
    empty_orbits,
    filled_orbits,
    with_clues,
    without_clues,
)
from .judging import Made, admitted, clues_off, rated, rating_off
from .request import Request
from .swapping import completions
from .symmetry import orbits

HUNTS = 60  # each from a new grid; about half an hour's worth
_PATIENCE = 300  # ratings without a nearer one, before the next hunt
_PROBING_ROUNDS = 6  # enough to wear down most puzzles that need no nesting
_GROWN = 10  # grids with a clue more to try at each step; without them, clues could only dwindle
_KEPT = 20  # new puzzles at each step; the rest would never reach the front of the queue

# A puzzle's score is its resistance, up to about 1,400, with these added. They were found by trial.
_FOR_A_CLUE = 30  # makes up for the candidates that it takes away
_FOR_A_CLUE_OFF = -100  # when a number of clues is requested
_FOR_A_POINT_OFF = -200  # of rating


class _Entry(NamedTuple):
    """In the queue, where the least comes first."""

    minus_score: float
    line: bytes
    off: float  # how far its rating is from the band; until it is rated, its parent's
    is_rated: bool


def by_hunting(request: Request, seed: int | str, index: int, time_limit: TimeLimit) -> Made | None:
    for puzzle, rating in rated_finds(request, seed, index, time_limit):
        solution = request.admits(rating) and engines.kernel().answer(puzzle, 1, None).solution
        if solution and (made := admitted(request, puzzle, solution, rating)):
            return made
    return None


def rated_finds(
    request: Request, seed: int | str, index: int, time_limit: TimeLimit
) -> Iterator[tuple[Puzzle, Rating]]:
    """Each puzzle that is worth rating, from one hunt after another."""
    for attempt in range(HUNTS):
        start = dig(make_plan(request, seed, index, attempt, time_limit), request, time_limit)
        rng = random_source(seed, index, attempt, "hunting")
        yield from _Hunt(request, rng, time_limit).finds(start)


class _Hunt:
    def __init__(self, request: Request, rng: Random, time_limit: TimeLimit) -> None:
        self.request, self.rng, self.time_limit = request, rng, time_limit
        self.orbits = orbits(request.symmetry, 9)
        self.floor = request.clues[0] if request.clues else 0
        self.kernel = engines.kernel()
        self.queue: list[_Entry] = []
        self.seen: set[bytes] = set()

    def finds(self, start: Puzzle) -> Iterator[tuple[Puzzle, Rating]]:
        """A puzzle is rated when it reaches the front, and varied if it gets there again."""
        self._enqueue(start, off=0, is_rated=False)
        least_off, stalled = math.inf, 0
        while self.queue and stalled < _PATIENCE:
            _, line, off, is_rated = heapq.heappop(self.queue)
            puzzle = Puzzle.from_text(line[:81])
            if is_rated:
                for neighbour in self._neighbours(puzzle):
                    self._enqueue(neighbour, off, is_rated=False)
                continue
            rating = rated(self.request, puzzle, self.time_limit)
            yield puzzle, rating
            off = rating_off(self.request, rating)
            self._enqueue(puzzle, off, is_rated=True)
            least_off, stalled = min(least_off, off), 0 if off < least_off else stalled + 1

    def _enqueue(self, puzzle: Puzzle, off: float, is_rated: bool) -> None:
        score = self._promise(puzzle) + _FOR_A_POINT_OFF * off
        heapq.heappush(self.queue, _Entry(-score, puzzle.text() + b"\n", off, is_rated))

    def _promise(self, puzzle: Puzzle) -> float:
        """The part of the score that needs no rating."""
        resistance = self.kernel.resistance(puzzle.text() + b"\n", _PROBING_ROUNDS)
        missed = clues_off(self.request, puzzle)
        return resistance + _FOR_A_CLUE * count_clues(puzzle) + _FOR_A_CLUE_OFF * missed

    def _neighbours(self, puzzle: Puzzle) -> list[Puzzle]:
        """The most promising new puzzles that differ from this one in an orbit or two, dug anew."""
        lines = [
            line
            for grid in self._loosened(puzzle)
            for line in completions(grid, self.orbits, self.kernel, self.time_limit)
        ]
        fresh = [Puzzle.from_text(line[:81]) for line in self._unseen(lines)]
        plans = []
        for start in heapq.nlargest(_KEPT, fresh, key=self._promise):
            filled = filled_orbits(start, self.orbits)
            plans.append(Plan(start, self.rng.sample(filled, len(filled)), self.floor))
        dug = dig_together(plans, self.kernel, self.time_limit)
        return [
            new
            for plan, new in zip(plans, dug, strict=True)
            if new == plan.start or self._unseen([new.text() + b"\n"])
        ]

    def _loosened(self, puzzle: Puzzle) -> list[Puzzle]:
        """The puzzle without each orbit in turn; and some of those with a new one that is true."""
        grids = [without_clues(puzzle, orbit) for orbit in filled_orbits(puzzle, self.orbits)]
        solution = self.kernel.answer(puzzle, 1, None).solution or puzzle
        empty, choose = empty_orbits(puzzle, self.orbits), self.rng.choice
        return grids + [with_clues(choose(grids), solution, [choose(empty)]) for _ in range(_GROWN)]

    def _unseen(self, lines: list[bytes]) -> list[bytes]:
        """Those that this hunt has not met before."""
        fresh = [line for line in dict.fromkeys(lines) if line not in self.seen]
        self.seen.update(fresh)
        return fresh
