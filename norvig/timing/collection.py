"""The puzzles behind a row of a timing table."""

from __future__ import annotations

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random

from ..geometry import CLASSIC
from ..puzzle import Puzzle
from ..records.chunk import Chunk
from ..render.cells import dotted

RANDOM = "random"  # the name of a collection of the essay's random grids
# A proper puzzle needs at least this many clues and different digits, so each grid has them.
_CLUES, _DIGITS = 17, 8


class Collection:
    """Named puzzles, all in memory. `address` is what a command would read them from, if any.

    Grids that are `is_random` are not proper puzzles: one solution, or a proof that there is none,
    is an answer.
    """

    def __init__(
        self,
        name: str,
        chunks: Iterable[Chunk],
        address: str | None = None,
        is_random: bool = False,
    ) -> None:
        self.name, self.address = name, address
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

    @property
    def is_classic(self) -> bool:
        """Whether every puzzle is a classic 9x9 without pencil marks."""
        return all(chunk.geometry.is_classic and not chunk.marks for chunk in self.chunks)

    def with_offsets(self) -> Iterator[tuple[int, Chunk]]:
        """Each chunk in a pair: the number of its first row in the collection, and the chunk."""
        start = 0
        for chunk in self.chunks:
            yield start, chunk
            start += len(chunk)

    def take(self, rows: Sequence[int]) -> Collection:
        """A collection of just these rows, which are in order and counted from 0."""
        if len(rows) == len(self):
            return self
        chunks = []
        for start, chunk in self.with_offsets():
            here = rows[bisect_left(rows, start) : bisect_left(rows, start + len(chunk))]
            chunks.append(chunk.take([row - start for row in here]))
        return Collection(self.name, chunks, self.address, self.is_random)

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
        """A digest of the puzzles and their order, whatever format their file had."""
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
    return Collection(RANDOM, [Chunk(b"".join(lines))], is_random=True)
