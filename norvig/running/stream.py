"""The iterators that the library returns and takes, with batches underneath."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

from ..batch import STRIDE, Batch
from ..errors import ParseError
from ..geometry import CLASSIC, Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse
from .ordered import Pace, Pool, UntilError, in_order

T = TypeVar("T")


class Stream(Iterator[T]):
    """To a user, an iterator with an item for each puzzle.

    The library looks at its `parts` instead: each batch, paired with that batch's items. So
    `write(solve_all(read(path)), out)` makes no object for a puzzle.
    """

    def __init__(self, parts: Iterable[tuple[Batch, Iterable[T]]]) -> None:
        self.parts: Iterator[tuple[Batch, Any]] = iter(parts)
        self.is_untouched = True  # once an item is taken, `parts` lacks the rest of its batch
        self._items: Generator[T, None, None] = (item for _, items in self.parts for item in items)

    @staticmethod
    def of_puzzles(batches: Iterable[Batch]) -> Stream[Puzzle]:
        return Stream((batch, batch) for batch in batches)

    def __next__(self) -> T:
        self.is_untouched = False
        return next(self._items)

    def close(self) -> None:
        """Stop early, and let go of any file."""
        self._items.close()
        self.parts = iter(())


def each(
    function: Callable[[Puzzle], T],
    puzzles: Iterable[PuzzleLike],
    executor: Pool = None,
    *,
    geometry: Geometry | None = None,
    singly: bool = False,
) -> Stream[T]:
    """What a function makes of each puzzle, in order. For other processes, it must pickle."""
    batches = _of_one(batches_of(puzzles, geometry))
    return Stream(in_order(partial(_apply, function), batches, executor, singly=singly))


def _of_one(batches: Iterable[Batch]) -> Iterator[Batch]:
    """A batch for each puzzle, so that an error at one loses none of those before it."""
    for batch in batches:
        yield from (batch[n : n + 1] for n in range(len(batch))) if len(batch) > 1 else [batch]


def _apply(function: Callable[[Puzzle], T], batch: Batch) -> list[T]:
    return list(map(function, batch))


def batches_of(puzzles: Iterable[PuzzleLike], geometry: Geometry | None = None) -> Iterator[Batch]:
    """Any puzzles, lazily, in batches. An unreadable one raises ParseError when its turn comes."""
    if isinstance(puzzles, str | bytes | os.PathLike | Puzzle):
        raise TypeError("expected many puzzles, such as a list or read(path)")
    if isinstance(puzzles, Stream) and puzzles.is_untouched and geometry is None:
        return (batch for batch, _ in puzzles.parts)
    return _gathered(puzzles, geometry)


def _gathered(puzzles: Iterable[PuzzleLike], geometry: Geometry | None) -> Iterator[Batch]:
    """As many at a time as come quickly: thousands from a list, but one from a slow generator."""
    source, pace = UntilError(puzzles), Pace()
    remaining = iter(source)
    while True:
        start = time.perf_counter()
        if not (given := list(islice(remaining, pace.size))):
            break
        pace.learn(len(given), time.perf_counter() - start)
        if geometry in (None, CLASSIC) and (lines := _plain_lines(given)):
            yield Batch(lines)
            continue
        parsed = UntilError(_parsed(puzzle, geometry) for puzzle in given)
        for _, alike in groupby(parsed, lambda puzzle: (puzzle.geometry, puzzle.is_plain)):
            yield Batch.of(list(alike))
        parsed.raise_error()
    source.raise_error()


def _plain_lines(given: list[Any]) -> bytes:
    """The puzzles as a batch's lines, if each is a string of 81 digits and dots. Else nothing."""
    if set(map(type, given)) != {str}:
        return b""
    lines = "\n".join([*map(str.rstrip, given), ""]).encode("ascii", "replace")
    newlines = b"\n" * len(given)
    is_plain = lines[STRIDE - 1 :: STRIDE] == newlines == lines.translate(None, b".0123456789")
    return lines if is_plain else b""


def _parsed(given: PuzzleLike, geometry: Geometry | None) -> Puzzle:
    try:
        return parse(given, geometry=geometry)
    except ParseError as error:
        quoted = f" in {given[:100]!r}" if isinstance(given, str) else ""  # it has no file and line
        raise ParseError(error.cause + quoted) from None
