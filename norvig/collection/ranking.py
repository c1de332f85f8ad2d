"""Sorting and sampling rows, holding no more of them than will be written."""

from __future__ import annotations

import heapq
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from ..puzzle import Puzzle
from ..records.chunk import Chunk, gather
from ..records.comparing import as_typed
from ..records.fields import field_column

KeysOf = Callable[[Chunk], Sequence[Any]]
Ranked = tuple[Any, int, Puzzle]  # its key, its place in the input, and its row


def sort_rows(chunks: Iterable[Chunk], keys_of: KeysOf, top: int | None) -> Iterator[Chunk]:
    """The rows with the lowest keys first. Ties stay in their order."""
    yield from gather(puzzle for _, _, puzzle in _lowest(chunks, keys_of, top))


def sort_by_field(
    chunks: Iterable[Chunk], name: str, reverse: bool, top: int | None
) -> Iterator[Chunk]:
    """The `top` rows in the order of a field's values, which `Ordering` describes."""
    from ..records.ordering import Ordering

    ordering = Ordering(lowest_first=reverse, from_z=reverse)
    texts: list[str] = []
    puzzles: list[Puzzle] = []
    thinned_to = 0
    for chunk in chunks:
        new = list(map(as_typed, field_column(chunk, name)))
        ordering.add(new)
        rows = range(len(new)) if top is None else ordering.contenders(new, top)
        texts += [new[row] for row in rows]
        puzzles += chunk.take(rows)
        if top is not None and len(texts) > 2 * thinned_to:
            kept = ordering.contenders(texts, top)
            texts, puzzles = [texts[n] for n in kept], [puzzles[n] for n in kept]
            thinned_to = len(kept)
    if ordering.is_ambiguous(texts):
        raise ValueError(
            f"cannot sort by {name!r}: no date in it shows whether the day or the month comes "
            "first; write them as 2024-03-12"
        )
    yield from gather(puzzles[n] for n in ordering.places(texts)[:top])


def sample_rows(chunks: Iterable[Chunk], size: int, seed: int | None) -> Iterator[Chunk]:
    """`size` rows at random, in their order: each draws a number, and the lowest are taken."""
    random = Random(None if seed is None else operator.index(seed)).random
    drawn = _lowest(chunks, lambda chunk: [random() for _ in range(len(chunk))], size)
    yield from gather(puzzle for _, _, puzzle in sorted(drawn, key=operator.itemgetter(1)))


def _lowest(chunks: Iterable[Chunk], keys_of: KeysOf, most: int | None) -> list[Ranked]:
    """The rows with the lowest keys, in order: all of them, or at `most` so many."""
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
