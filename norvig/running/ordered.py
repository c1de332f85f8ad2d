"""Many puzzles, in order and in bounded memory, over any Executor."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Protocol, TypeVar

from ..reading.records import Pause, Run

T = TypeVar("T")
Work = Callable[[list[Any]], list[T]]

# A chunk should take long enough to be worth sending, and not so long that output stalls.
_SECONDS_A_CHUNK = 0.015
_LARGEST_CHUNK = 8192


class Executor(Protocol):
    """All that is needed of a `concurrent.futures.Executor`, which is slow to import."""

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Any: ...


class Finished(Generic[T]):
    """The future of work that was done on the spot."""

    def __init__(self, value: T) -> None:
        self.value = value

    def done(self) -> bool:
        return True

    def result(self) -> T:
        return self.value

    def cancel(self) -> bool:
        return False


def in_order(
    work: Work[T], items: Iterable[Any], executor: Executor | None = None, in_flight: int = 64
) -> Iterator[T]:
    """All that `work` returns for each chunk of the items. A `Pause` waits for what is out."""
    chunker = _Chunker()
    futures: deque[Any] = deque()
    try:
        for chunk in chunker.chunks(items):
            if chunk and executor is None:
                futures.append(Finished(_timed(work, chunk)))
            elif chunk and executor is not None:
                futures.append(executor.submit(_timed, work, chunk))
            while futures and (not chunk or len(futures) >= in_flight or futures[0].done()):
                output, seconds_each = futures.popleft().result()
                chunker.adapt(seconds_each)
                yield from output
    finally:
        for future in futures:
            future.cancel()


def _timed(work: Work[T], chunk: list[Any]) -> tuple[list[T], float]:
    start = time.perf_counter()
    output = work(chunk)
    return output, (time.perf_counter() - start) / sum(map(_weight, chunk))


def _weight(item: object) -> int:
    return len(item) if isinstance(item, Run) else 1


class _Chunker:
    """Puzzles take from a microsecond to minutes, so chunks start small and follow the pace."""

    def __init__(self) -> None:
        self.size = 1

    def adapt(self, seconds_each: float) -> None:
        fitting = int(_SECONDS_A_CHUNK / max(seconds_each, 1e-9))
        self.size = max(1, min(fitting, 8 * self.size, _LARGEST_CHUNK))

    def chunks(self, items: Iterable[Any]) -> Iterator[list[Any]]:
        """An empty chunk marks a pause, and the end."""
        chunk: list[Any] = []
        room = self.size
        for item in items:
            if isinstance(item, Pause):
                yield from ([chunk, []] if chunk else [[]])
                chunk, room = [], self.size
                continue
            while isinstance(item, Run) and len(item) > room:
                yield [*chunk, item.part(0, room)]
                item, chunk, room = item.part(room, len(item)), [], self.size
            chunk.append(item)
            room -= _weight(item)
            if not room:
                yield chunk
                chunk, room = [], self.size
        yield from ([chunk, []] if chunk else [[]])
