"""The puzzles behind a row of a timing table."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from ..chunk import Chunk
from ..geometry import CLASSIC, Geometry
from ..puzzle import Puzzle

# The essay's random grids. A proper puzzle needs at least this many clues and different digits.
_CLUES, _DIGITS = 17, 8


class Collection:
    """`is_random` grids are not puzzles: one solution, or a proof that there is none, will do."""

    def __init__(self, name: str, batches: Iterable[Chunk], is_random: bool = False) -> None:
        self.name = name
        self.batches = [batch for batch in batches if batch.cells]
        self.is_random = is_random
        self.label = ""  # goes before the number of a puzzle that has no source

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


def random_grids(number: int, seed: int | str) -> Collection:
    """The essay's experiment: clues that do not clash, but may have many solutions or none."""
    rng = Random(str(seed))
    peers = [[CLASSIC.index[peer] for peer in peers] for peers in CLASSIC.peers.values()]
    lines: list[bytearray] = []
    while len(lines) < number:
        line = bytearray(b"." * 81 + b"\n")
        for square in rng.sample(range(81), _CLUES):
            taken = bytes([line[peer] for peer in peers[square]])
            line[square] = rng.choice(b"123456789".translate(None, taken) or b".")
        if line.count(b".") == 81 - _CLUES and len(set(line) - set(b".\n")) >= _DIGITS:
            lines.append(line)
    return Collection(
        "random",
        [Chunk(b"".join(lines), file="random", lines=range(1, len(lines) + 1))],
        is_random=True,
    )
