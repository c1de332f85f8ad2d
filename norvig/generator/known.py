"""The puzzles of `--not-in`, which no new puzzle may be equivalent to."""

from __future__ import annotations

from collections.abc import Iterable

from ..collection.measures import canonical_keys
from ..puzzle import Puzzle
from ..records.chunk import Chunk


class Known:
    """Classic puzzles, kept as their canonical forms. `puzzle in known` tests for an equivalent."""

    def __init__(self, chunks: Iterable[Chunk] = ()) -> None:
        self._keys = {key for chunk in chunks if chunk.has_puzzles for key in canonical_keys(chunk)}

    def __contains__(self, puzzle: Puzzle) -> bool:
        return bool(self._keys) and canonical_keys(Chunk.of([puzzle]))[0] in self._keys
