"""Local search among classic puzzles, for those that sampling almost never gives.

There are two queues, each with its most promising puzzle first. In a round, the search varies the
front of one by a move, and queues the new neighbours. Then it rates the front of the other, and
those puzzles wait to be varied in their turn. A round's work can be shared among any number of
cores, and its results are taken in order, so they depend on the seed alone.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from ..puzzle import Puzzle
from ..rating import Rating
from ..records.chunk import Chunk
from ..runtime.parallel import Pool, in_order
from ..runtime.timelimit import TimeLimit
from .digging import Plan, dig_together, filled_orbits
from .heuristic import NESTED, heuristic, is_worth_rating
from .judging import Made, admitted, rated
from .moves import Move, narrow_move, wide_move
from .request import Impossible, Request
from .sampling import dig, make_plan, random_source

T = TypeVar("T")

NOT_REACHED = "a long search reached no such puzzle; widen the rating or the clues"

STARTS = 80  # fresh grids to try: minutes in all, or an hour for the top ratings
PATIENCE = 200  # rounds that come no nearer, before the next start
_MOST_MISSES = 8  # in a row: by then, an easy pattern is likely to run in the whole family
_NEIGHBOURS = 16  # kept from each move: the rest would never reach the front of a queue
_LONGEST_QUEUE = 20_000  # a puzzle further back would never reach the front
_FOR_A_POINT_OFF = -300  # of score, for each point by which a rating misses the request
_FOR_A_TRY = -20  # of score, each time that a narrow move has been tried on a puzzle


class Entry(NamedTuple):
    """A puzzle in a queue, where the least comes first."""

    minus_score: float
    tie_break: float  # at random, so that the search keeps moving on a plateau
    puzzle: Puzzle
    estimate: float  # by the heuristic
    off: float  # how far its rating is from the request; until it is rated, its parent's
    origin: str | None  # the name of the start that it descends from


class Search:
    """One local search, which makes this `move`. `timeout` is for each move or rating.

    `keys_of` gives puzzles that count as the same an equal key.
    """

    def __init__(
        self,
        request: Request,
        move: Move,
        rng: Random,
        timeout: float | None,
        keys_of: Callable[[list[Puzzle]], Sequence[Hashable]] = list,
        executor: Pool = None,
    ) -> None:
        self.request, self.move, self.rng = request, move, rng
        self.timeout, self.keys_of, self.executor = timeout, keys_of, executor
        self.to_vary: list[Entry] = []
        self.to_rate: list[Entry] = []
        self.seen: set[Hashable] = set()
        self.best = -math.inf  # the highest score of a puzzle that has been varied
        self.misses = 0  # the latest ratings, in a row, that were far below their estimate

    def start_from(self, puzzle: Puzzle, origin: str | None = None) -> None:
        """Queue a puzzle. One with an `origin` is known already, so it cannot itself be a find."""
        estimate = heuristic(self.request, puzzle, is_deep=True)
        may_be_a_find = origin is None and is_worth_rating(self.request, puzzle, estimate)
        self._push(self.to_rate if may_be_a_find else self.to_vary, puzzle, estimate, 0, origin)

    def is_exhausted(self) -> bool:
        return not self.to_vary and not self.to_rate

    def round(self, width: int) -> Iterator[Made | None]:
        """Vary so many puzzles, and rate as many. Yields after each: a find, or else None."""
        parents = _front(self.to_vary, width)
        vary = partial(_neighbours, self.request, self.move, self.rng.random())
        for parent, neighbours in self._map(vary, parents):
            self._queue_neighbours(parent, neighbours)
            yield None
        for entry, rating in self._map(partial(rated, self.request), _front(self.to_rate, width)):
            self.misses = self.misses + 1 if _is_miss(self.request, rating) else 0
            off = self.request.band.distance_to(rating) - _surplus(self.request, rating)
            self._push(self.to_vary, entry.puzzle, entry.estimate, off, entry.origin)
            solution = self.request.solution_of(entry.puzzle)
            made = admitted(self.request, entry.puzzle, solution, rating)
            yield made._replace(parent=entry.origin) if made else None

    def _queue_neighbours(self, parent: Entry, neighbours: dict[Puzzle, float]) -> None:
        self.best = max(self.best, -parent.minus_score)
        if self.move is narrow_move:  # which leaves most of the parent's neighbours untried
            self._push(
                self.to_vary, parent.puzzle, parent.estimate + _FOR_A_TRY, parent.off, parent.origin
            )
        for puzzle, key in zip(neighbours, self.keys_of(list(neighbours)), strict=True):
            if key not in self.seen:
                self.seen.add(key)
                is_worth_it = is_worth_rating(self.request, puzzle, neighbours[puzzle])
                queue = self.to_rate if is_worth_it else self.to_vary
                self._push(queue, puzzle, neighbours[puzzle], parent.off, parent.origin)

    def _push(
        self, queue: list[Entry], puzzle: Puzzle, estimate: float, off: float, origin: str | None
    ) -> None:
        score = estimate + _FOR_A_POINT_OFF * off
        heapq.heappush(queue, Entry(-score, self.rng.random(), puzzle, estimate, off, origin))
        if len(queue) > 2 * _LONGEST_QUEUE:
            queue[:] = heapq.nsmallest(_LONGEST_QUEUE, queue)

    def _map(
        self, work: Callable[[Puzzle, TimeLimit], T], entries: list[Entry]
    ) -> Iterator[tuple[Entry, T]]:
        tasks = [Chunk.of([entry.puzzle]) for entry in entries]
        task = partial(_in_time, work, self.timeout)
        return zip(entries, in_order(task, tasks, self.executor, one_at_a_time=True), strict=True)


def by_local_search(request: Request, seed: int | str, index: int, time_limit: TimeLimit) -> Made:
    """The first find, starting from one random puzzle after another."""
    move = wide_move if request.needs_nested_chains else narrow_move
    for attempt in range(STARTS):
        search = Search(request, move, random_source(seed, index, attempt, 0), time_limit.left())
        plan = make_plan(request, seed, index, attempt, time_limit)
        search.start_from(dig(plan, request, time_limit))
        for made in _until_stalled(search):
            time_limit.check()
            if made:
                return made
    raise Impossible(NOT_REACHED)


def _until_stalled(search: Search) -> Iterable[Made | None]:
    stalled = 0
    while stalled < PATIENCE and search.misses < _MOST_MISSES and not search.is_exhausted():
        best = search.best
        yield from search.round(width=1)
        stalled = 0 if search.best > best else stalled + 1


def _front(queue: list[Entry], count: int) -> list[Entry]:
    return [heapq.heappop(queue) for _ in range(min(count, len(queue)))]


def _is_miss(request: Request, rating: Rating) -> bool:
    """Whether the rating is below what resistance alone should have reached."""
    return request.is_extreme and (rating.value or 0) < min(request.band.low, NESTED)


def _surplus(request: Request, rating: Rating) -> float:
    """How far the rating is above an open-ended request such as 11+. Otherwise 0."""
    if not (request.is_extreme and request.band.is_open):
        return 0
    return max((rating.value or 0) - request.band.low, 0)


# The work that can go to other cores


def _in_time(work: Callable[[Puzzle, TimeLimit], T], timeout: float | None, task: Chunk) -> T:
    return work(Puzzle(task.puzzle(0).cells), TimeLimit(timeout))


def _neighbours(
    request: Request, move: Move, seed: float, puzzle: Puzzle, time_limit: TimeLimit
) -> dict[Puzzle, float]:
    """The best puzzles that the move reaches, less needless clues, with their estimates."""
    rng = random_source(str(seed), str(puzzle))
    lines = list(dict.fromkeys(move(request, puzzle, rng, time_limit)))
    rng.shuffle(lines)  # so that ties fall at random
    found = [Puzzle.from_text(line[:81]) for line in lines]
    if 0 in puzzle.cells:  # a full grid has no neighbour but itself, which digging will change
        found = [neighbour for neighbour in found if neighbour != puzzle]
    if move is wide_move:  # it costs so much that probing all its puzzles adds little
        found.sort(key=partial(heuristic, request, is_deep=False), reverse=True)
    fewest_clues = request.clues[0] if request.clues else 0
    plans = []
    for neighbour in found[:_NEIGHBOURS]:
        filled = filled_orbits(neighbour, request.orbits)
        plans.append(Plan(neighbour, rng.sample(filled, len(filled)), fewest_clues))
    dug = dict.fromkeys(dig_together(plans, request.classic_engine, time_limit))
    return {neighbour: heuristic(request, neighbour, is_deep=True) for neighbour in dug}
