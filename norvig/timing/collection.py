"""The puzzles behind a row of a timing table."""

from __future__ import annotations

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random

from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..render.cells import dotted

# The essay's random grids. A proper puzzle needs at least this many clues and different digits.
_CLUES, _DIGITS = 17, 8


class Collection:
    """`is_random` grids are not puzzles: one solution, or a proof that there is none, will do."""

    def __init__(self, name: str, chunks: Iterable[Chunk], is_random: bool = False) -> None:
        self.name = name
        self.is_random = is_random
        self.chunks: list[Chunk] = []
        self._length = 0
        for chunk in chunks:
            if not chunk.has_puzzles:
                continue
            if chunk.file is None:  # such puzzles are known by their numbers
                numbers = range(self._length + 1, self._length + len(chunk) + 1)
                chunk = chunk.replace(file=name, lines=numbers)
            self.chunks.append(chunk.bare())
            self._length += len(chunk)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Puzzle]:
        return (puzzle for chunk in self.chunks for puzzle in chunk)

    def with_offsets(self) -> Iterator[tuple[int, Chunk]]:
        """Each chunk, after the number of its first row in the collection."""
        start = 0
        for chunk in self.chunks:
            yield start, chunk
            start += len(chunk)

    def take(self, rows: list[int]) -> Collection:
        """Just these rows, which are in order."""
        chunks = []
        for start, chunk in self.with_offsets():
            here = rows[bisect_left(rows, start) : bisect_left(rows, start + len(chunk))]
            chunks.append(chunk.take([row - start for row in here]))
        return Collection(self.name, chunks, self.is_random)

    def sample(self, size: int) -> Collection:
        """At most `size` puzzles, evenly spaced, since many lists are sorted by difficulty."""
        return (
            self if size >= len(self) else self.take([n * len(self) // size for n in range(size)])
        )

    def lines(self) -> bytes:
        """The puzzles as a command is given them: one a line, with dots for blanks."""
        return b"".join(
            dotted(chunk.cells) if chunk.is_plain else "".join(f"{p}\n" for p in chunk).encode()
            for chunk in self.chunks
        )

    @cached_property
    def hash(self) -> str:
        """It depends on the puzzles and their order, and not on how their file was written."""
        return hashlib.sha256(self.lines()).hexdigest()[:16]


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
    return Collection("random", [Chunk(b"".join(lines))], is_random=True)
