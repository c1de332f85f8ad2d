"""Picking puzzles from a collection: pass them through the sieves, then sort what is left."""

from __future__ import annotations

import heapq
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import compress
from operator import itemgetter
from typing import Any

from ..batch import Batch
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike
from ..running.ordered import Pool, in_order
from ..running.stream import Stream, batches_of
from ..spans import SpanLike
from .measures import is_in_c
from .sieves import Criteria, Sieve, sieves_for

Measured = tuple[Batch, list[Any]]  # some puzzles, and the last sieve's value for each


def select(
    puzzles: Iterable[PuzzleLike],
    *,
    distinct: bool = False,
    not_in: Iterable[PuzzleLike] | None = None,
    proper: bool = False,
    minimal: bool = False,
    clues: SpanLike | None = None,
    rating: SpanLike | None = None,
    difficulty: str | None = None,
    depth: SpanLike | None = None,
    sort: str | None = None,
    top: int | None = None,
    executor: Pool = None,
    geometry: Geometry | None = None,
    engine: str = "auto",
    timeout: float | None = None,
) -> Stream[Puzzle]:
    """The puzzles that pass every test asked for, with their fields, in the order they came.

    `distinct` and `not_in` see through disguises. `clues`, `rating` and `depth` are each a number
    or a pair (low, high), where high may be `math.inf`. `sort` puts the hardest or those with
    fewest clues first, and `top` keeps so many. The `timeout` is for each test of each puzzle, and
    raises TimeoutError.
    """
    known = None if not_in is None else batches_of(not_in, geometry)
    wanted = Criteria(distinct, known, proper, minimal, clues, rating, difficulty, depth, sort, top)
    selection = Selection(wanted, executor, engine, timeout)
    return Stream.of_puzzles(selection.run(batches_of(puzzles, geometry)))


class Selection:
    """One run of `select`. `removed` says how many puzzles each test has taken out so far."""

    def __init__(
        self, wanted: Criteria, executor: Pool, engine: str, timeout: float | None
    ) -> None:
        if wanted.top is not None and (not hasattr(wanted.top, "__index__") or wanted.top < 0):
            raise ValueError(f"top must be a whole number, not {wanted.top!r}")
        self.wanted = wanted
        self.executor = executor
        self.sieves = sieves_for(wanted, executor, engine, timeout)
        self.removed = Counter({fault: 0 for sieve in self.sieves for fault in sieve.tests})

    def run(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        measured: Iterator[Measured] = ((batch, []) for batch in batches if not batch.problem)
        for sieve in self.sieves:
            measured = self._sifted(measured, sieve)
        return self._sorted(measured) if self.wanted.sort else self._first(measured)

    def on_timeout(self, puzzle: Puzzle) -> None:
        """A puzzle could not be judged in time. If this returns, the puzzle is left out."""
        raise TimeoutError(f"{puzzle.source or puzzle}: no answer within the time limit")

    def on_progress(self, puzzles: int) -> None:
        """So many more puzzles have been removed, or have passed every sieve."""

    def _sifted(self, measured: Iterator[Measured], sieve: Sieve) -> Iterator[Measured]:
        batches = (batch for batch, _ in measured)
        in_c = is_in_c if sieve.is_quick else lambda batch: False
        done = in_order(sieve.measure, batches, self.executor, singly=sieve.is_slow, in_c=in_c)
        for batch, values in done:
            passed = [self._passes(sieve, value, batch, n) for n, value in enumerate(values)]
            self.on_progress(passed.count(False))
            if all(passed):
                yield batch, values
            elif any(passed):
                kept = list(compress(range(len(batch)), passed))
                yield batch.only(kept), list(compress(values, passed))

    def _passes(self, sieve: Sieve, value: Any, batch: Batch, index: int) -> bool:
        if value is None:
            self.on_timeout(batch.puzzle(index))
            self.removed["out of time"] += 1
            return False
        for fault, test in sieve.tests.items():
            if not test(value):
                self.removed[fault] += 1
                return False
        return True

    def _first(self, measured: Iterator[Measured]) -> Iterator[Batch]:
        """With a `top`, the rest of the input is never read."""
        room = sys.maxsize if self.wanted.top is None else self.wanted.top
        for batch, _ in measured:
            self.on_progress(len(batch))
            yield batch[:room] if len(batch) > room else batch
            room -= len(batch)
            if room <= 0:
                return

    def _sorted(self, measured: Iterator[Measured]) -> Iterator[Batch]:
        top, sign = self.wanted.top, 1 if self.wanted.sort == "clues" else -1
        seen = 0

        def entries() -> Iterator[tuple[float, Batch]]:
            nonlocal seen
            for batch, values in measured:
                self.on_progress(len(batch))
                seen += len(batch)
                yield from ((sign * value, batch[n : n + 1]) for n, value in enumerate(values))

        # Both of these leave ties in their order, and nsmallest holds no more than it returns.
        if top is None:
            ranked = sorted(entries(), key=itemgetter(0))
        else:
            ranked = heapq.nsmallest(top, entries(), key=itemgetter(0))
            self.removed[f"below the top {top}"] = seen - len(ranked)
        yield from map(itemgetter(1), ranked)
