"""The puzzles behind one row of a timing table."""

from __future__ import annotations

from collections.abc import Iterable

from ..batch import Batch
from ..geometry import Geometry
from ..puzzle import Puzzle


class Collection:
    def __init__(self, name: str, batches: Iterable[Batch]) -> None:
        self.name = name
        self.batches = [batch for batch in batches if batch]

    def __len__(self) -> int:
        return sum(map(len, self.batches))

    def geometries(self) -> set[Geometry]:
        return {batch.geometry for batch in self.batches}

    def sample(self, size: int) -> list[Puzzle]:
        """At most `size` puzzles, evenly spaced, since many lists are sorted by difficulty."""
        total = len(self)
        wanted = [n * total // min(size, total) for n in reversed(range(min(size, total)))]
        chosen, start = [], 0
        for batch in self.batches:
            while wanted and wanted[-1] < start + len(batch):
                chosen.append(batch.puzzle(wanted.pop() - start))
            start += len(batch)
        return chosen
