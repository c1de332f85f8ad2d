"""The one map over many puzzles: in order, in bounded memory, here or on any Executor."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..batch import PAUSE, Batch
from .workers import Workers

T = TypeVar("T")
Part = TypeVar("Part", Batch, range)  # some puzzles, or the numbers of some puzzles to make

# A chunk should take long enough to be worth sending, and not so long that output stalls.
_SECONDS_A_CHUNK = 0.015
_LARGEST_CHUNK = 8192  # its lines and its solutions then still fit a core's cache
_GROWTH = 8  # a few quick puzzles prove little, so a chunk is at most this many times the last
_IN_FLIGHT = 64  # chunks, on a user's Executor: enough to keep a small cluster busy


class Executor(Protocol):
    """All that is needed of a `concurrent.futures.Executor`, which is slow to import."""

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Any: ...


Pool = Executor | Workers | None


class Pace:
    """How many puzzles to take at a time. One takes from a microsecond to minutes."""

    def __init__(self, largest: int = _LARGEST_CHUNK) -> None:
        self.size = 1
        self.largest = largest
        self.seconds_spent = 0.0

    def learn(self, puzzles: int, seconds: float) -> None:
        self.seconds_spent += seconds
        if puzzles:
            fitting = int(_SECONDS_A_CHUNK * puzzles / max(seconds, 1e-9))
            self.size = max(1, min(fitting, _GROWTH * self.size, self.largest))


def in_order(
    work: Callable[[Part], T],
    parts: Iterable[Part],
    executor: Pool = None,
    *,
    singly: bool = False,
    in_c: Callable[[Part], bool] = lambda part: False,
) -> Iterator[tuple[Part, T]]:
    """Each part with what `work` makes of it. Large parts are cut up, to suit the pace of the work.

    An error, in `parts` or in `work`, is raised after all that came before it has been yielded.
    `singly` is for work so slow that every puzzle should come out as soon as it is done. `in_c`
    says whether a part's work releases the GIL, so that threads can share it.
    """
    pace = Pace(1) if singly else Pace()
    most_pending = executor.most_pending if isinstance(executor, Workers) else _IN_FLIGHT
    pending: deque[tuple[list[Part], Any]] = deque()

    def deliver(chunk: list[Part], outcome: _Outcome) -> Iterator[tuple[Part, T]]:
        pace.learn(sum(map(len, chunk)), outcome.seconds)
        yield from zip(chunk, outcome.outputs, strict=False)
        if outcome.error:
            raise outcome.error

    def collect(down_to: int) -> Iterator[tuple[Part, T]]:
        """Deliver the chunks that are done, and wait until at most so many are pending."""
        while pending and (len(pending) > down_to or pending[0][1].done()):
            chunk, future = pending.popleft()
            yield from deliver(chunk, future.result())

    source = UntilError(parts)
    try:
        for chunk in _chunks(source, pace):
            pool = executor
            if isinstance(pool, Workers):
                pool = pool.executor(pace.seconds_spent, threads=all(map(in_c, chunk)))
            if pool is None:
                yield from collect(down_to=0)
                yield from deliver(chunk, _run_chunk(work, chunk))
            else:
                pending.append((chunk, pool.submit(_run_chunk, work, chunk)))
                yield from collect(down_to=0 if chunk[-1] is PAUSE else most_pending - 1)
        yield from collect(down_to=0)
        source.raise_error()
    finally:
        for _, future in pending:
            future.cancel()


class UntilError(Generic[T]):
    """Iterating ends quietly at an error, which is kept until the items before it are used."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = items
        self.error: Exception | None = None

    def __iter__(self) -> Iterator[T]:
        items, self._items = self._items, ()
        try:
            yield from items
        except Exception as error:
            self.error = error

    def raise_error(self) -> None:
        if self.error:
            raise self.error


class _Outcome(NamedTuple):
    """What a worker sends back for a chunk: an output for each part, up to any error."""

    outputs: list[Any]
    error: Exception | None
    seconds: float


def _run_chunk(work: Callable[[Part], T], chunk: list[Part]) -> _Outcome:
    start = time.perf_counter()
    attempt = UntilError(map(work, chunk))
    outputs = list(attempt)
    return _Outcome(outputs, attempt.error, time.perf_counter() - start)


def _chunks(parts: Iterable[Part], pace: Pace) -> Iterator[list[Part]]:
    """Lists of parts with about `pace.size` puzzles in all. A pause ends one early."""
    chunk: list[Part] = []
    filled = 0
    for part in parts:
        start, length = 0, len(part)
        while length - start > pace.size:
            stop = start + pace.size
            chunk.append(part[start:stop])
            yield chunk
            start, chunk, filled = stop, [], 0
        chunk.append(part[start:] if start else part)
        filled += length - start or 1  # so that a long run of damaged lines is not hoarded
        if filled >= pace.size // 2 or part is PAUSE:
            yield chunk
            chunk, filled = [], 0
    if chunk:
        yield chunk
