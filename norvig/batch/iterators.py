"""The iterator that the library's functions return, and take from one another."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..formats import PuzzleLike, read_values
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk

T = TypeVar("T")


class Rows(Iterator[T]):
    """An iterator with an item for each puzzle, such as a `Puzzle`, a `Result` or a `Rating`.

    Underneath it holds chunks, and `items_of` makes the items of one. The library's functions take
    the `chunks` whole, so `write(solve_all(read(path)), out)` makes no object for each puzzle.
    """

    def __init__(self, chunks: Iterable[Chunk], items_of: Callable[[Chunk], Iterable[T]]) -> None:
        self.items_of = items_of
        self._chunks = iter(chunks)
        self._current = Chunk()
        self._taken = 0  # of the current chunk's rows
        self._items: Iterator[T] = iter(())

    def __next__(self) -> T:
        while True:
            for item in self._items:
                self._taken += 1
                return item
            self._current, self._taken = next(self._chunks), 0
            if self._current.has_puzzles:
                self._items = iter(self.items_of(self._current))

    def chunks(self) -> Iterator[Chunk]:
        """All the rows that have not been taken yet."""
        rest = self._current[self._taken :]
        self._current, self._items = Chunk(), iter(())
        if rest:
            yield rest
        yield from self._chunks

    def close(self) -> None:
        """Stop early, and let go of any file."""
        self._chunks, self._current, self._items = iter(()), Chunk(), iter(())


def puzzles_of(chunk: Chunk) -> Iterator[Puzzle]:
    return iter(chunk)


def chunks_of(puzzles: Iterable[PuzzleLike], geometry: Geometry | None = None) -> Iterator[Chunk]:
    """Puzzles in any form, as chunks. An unreadable one raises ParseError when its turn comes."""
    if isinstance(puzzles, str | bytes | os.PathLike | Puzzle):
        raise TypeError("expected many puzzles, such as a list or read(path)")
    if isinstance(puzzles, Rows) and puzzles.items_of is puzzles_of and geometry is None:
        return puzzles.chunks()
    return read_values(puzzles, geometry)
