"""Sorting and sampling rows, holding no more of them than will be written."""

from __future__ import annotations

import heapq
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from ..puzzle import Puzzle
from ..records.chunk import Chunk, gather

KeysOf = Callable[[Chunk], Sequence[Any]]
Ranked = tuple[Any, int, Puzzle]  # its key, its place in the input, and its row


def sort_rows(chunks: Iterable[Chunk], keys_of: KeysOf, top: int | None) -> Iterator[Chunk]:
    """The rows with the lowest keys first. Ties stay in their order."""
    yield from gather(puzzle for _, _, puzzle in _lowest(chunks, keys_of, top))


def sample_rows(chunks: Iterable[Chunk], size: int, seed: int | None) -> Iterator[Chunk]:
    """So many rows at random, in their order: each draws a number, and the lowest are taken."""
    random = Random(None if seed is None else operator.index(seed)).random
    drawn = _lowest(chunks, lambda chunk: [random() for _ in range(len(chunk))], size)
    yield from gather(puzzle for _, _, puzzle in sorted(drawn, key=operator.itemgetter(1)))


def _lowest(chunks: Iterable[Chunk], keys_of: KeysOf, most: int | None) -> list[Ranked]:
    held: list[Ranked] = []
    start, cutoff = 0, None  # no row with a key from the cutoff up can be among them
    for chunk in chunks:
        keys = keys_of(chunk)
        rows = [row for row, key in enumerate(keys) if cutoff is None or key < cutoff]
        if most is not None:
            rows = heapq.nsmallest(most, rows, key=keys.__getitem__)
        # `take` copies these rows, so the rest of the chunk is not kept alive.
        for row, puzzle in zip(rows, chunk.take(rows), strict=True):
            held.append((keys[row], start + row, puzzle))
        start += len(chunk)
        if most and len(held) >= 2 * most:
            held = sorted(held)[:most]
            cutoff = held[-1][0]
    return sorted(held)[:most]
