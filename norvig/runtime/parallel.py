"""Mapping work over many puzzles: in order, in bounded memory, here or on any Executor."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..records.chunk import Chunk
from .workers import Workers

T = TypeVar("T")
Part = TypeVar("Part", Chunk, range)  # some puzzles, or the numbers of some puzzles to make
Step = Callable[[Chunk], Chunk]  # it adds columns, or changes, drops or reorders rows

# A task should take long enough to be worth sending, and not so long that output stalls.
_SECONDS_A_TASK = 0.015
_LARGEST_TASK = 8192  # puzzles: their lines and their solutions then still fit a core's cache
_GROWTH = 8  # a few quick puzzles prove little, so a task is at most this many times the last
_IN_FLIGHT = 64  # tasks, on a user's Executor: enough to keep a small cluster busy


class Executor(Protocol):
    """All that is needed of a `concurrent.futures.Executor`, which is slow to import."""

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Any: ...


Pool = Executor | Workers | None


def map_step(
    step: Step,
    chunks: Iterable[Chunk],
    executor: Pool = None,
    *,
    one_at_a_time: bool = False,
    suits_threads: Callable[[Chunk], bool] | None = None,
) -> Iterator[Chunk]:
    """What a step makes of each chunk. Chunks of errors, and pauses, pass through unchanged."""
    return in_order(partial(_on_puzzles, step), chunks, executor, one_at_a_time, suits_threads)


def _on_puzzles(step: Step, chunk: Chunk) -> Chunk:
    return step(chunk) if chunk.has_puzzles else chunk


def in_order(
    work: Callable[[Part], T],
    parts: Iterable[Part],
    executor: Pool = None,
    one_at_a_time: bool = False,
    suits_threads: Callable[[Part], bool] | None = None,
) -> Iterator[T]:
    """What `work` makes of each part. Large parts are cut up, to suit the pace of the work.

    An error, in `parts` or in `work`, is raised after all that came before it has been yielded.
    `one_at_a_time` is for work so slow that each puzzle should come out as soon as it is done.
    `suits_threads` says whether a part's work is in C, or too quick to send to another process.
    """
    pace = _Pace(1 if one_at_a_time else _LARGEST_TASK)
    most_pending = executor.most_pending if isinstance(executor, Workers) else _IN_FLIGHT
    pending: deque[Any] = deque()

    def collect(down_to: int) -> Iterator[T]:
        """Deliver the tasks that are done, and wait until at most so many are pending."""
        while pending and (len(pending) > down_to or pending[0].done()):
            yield from _deliver(pending.popleft().result(), pace)

    source = UntilError(parts)
    try:
        for task in _tasks(source, pace):
            pool = executor
            if isinstance(pool, Workers):
                threads = suits_threads is not None and all(map(suits_threads, task))
                pool = pool.executor(pace.seconds_spent, threads=threads)
            if pool is None:
                yield from collect(down_to=0)
                yield from _deliver(_run(work, task), pace)
            else:
                pending.append(pool.submit(_run, work, task))
                is_pause = len(task[-1]) == 0
                yield from collect(down_to=0 if is_pause else most_pending - 1)
        yield from collect(down_to=0)
    finally:
        for future in pending:
            future.cancel()
    if source.error:
        raise source.error


class UntilError(Generic[T]):
    """Iterates over items until they raise, and keeps that `error` to be raised later."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = items
        self.error: Exception | None = None

    def __iter__(self) -> Iterator[T]:
        items, self._items = self._items, ()
        try:
            yield from items
        except Exception as error:
            self.error = error


class _Outcome(NamedTuple):
    """What a worker sends back for a task: an output for each part, up to any error."""

    outputs: list[Any]
    error: Exception | None
    puzzles: int
    seconds: float


class _Pace:
    """Learns how many puzzles to put in a task, as one may take a microsecond or minutes."""

    def __init__(self, largest: int) -> None:
        self.size = 1
        self.largest = largest
        self.seconds_spent = 0.0

    def learn(self, outcome: _Outcome) -> None:
        self.seconds_spent += outcome.seconds
        if outcome.puzzles:
            fitting = int(_SECONDS_A_TASK * outcome.puzzles / max(outcome.seconds, 1e-9))
            self.size = max(1, min(fitting, _GROWTH * self.size, self.largest))


def _run(work: Callable[[Part], T], task: list[Part]) -> _Outcome:
    """Do one task, here or in a worker. An error is sent back with the outputs before it."""
    start, outputs, failure = time.perf_counter(), [], None
    try:
        for part in task:
            outputs.append(work(part))
    except Exception as error:
        failure = error
    return _Outcome(outputs, failure, sum(map(len, task)), time.perf_counter() - start)


def _deliver(outcome: _Outcome, pace: _Pace) -> Iterator[Any]:
    """Yield a finished task's outputs, and then raise its error, if it had one."""
    pace.learn(outcome)
    yield from outcome.outputs
    if outcome.error:
        raise outcome.error


def _tasks(parts: Iterable[Part], pace: _Pace) -> Iterator[list[Part]]:
    """Lists of parts with about `pace.size` puzzles in all. An empty part, a pause, ends one."""
    task: list[Part] = []
    filled = 0
    for part in parts:
        start, length = 0, len(part)
        while length - start > pace.size:
            stop = start + pace.size
            task.append(part[start:stop])
            yield task
            start, task, filled = stop, [], 0
        task.append(part[start:] if start else part)
        filled += length - start
        if filled >= pace.size // 2 or length == 0:
            yield task
            task, filled = [], 0
    if task:
        yield task
