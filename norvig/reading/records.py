"""What a reader hands on: puzzles, singly or in runs, and what it has to say about the input."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import Notice, ParseError, locate
from ..puzzle import Puzzle

STRIDE = 82  # 81 cells and a newline


class Run:
    """Classic puzzles from consecutive lines, kept as bytes: an object each would cost more than
    solving them. A line is 81 digits and dots (or zeros), then a newline.
    """

    __slots__ = ("grids", "line", "name")

    def __init__(self, grids: bytes, name: str | None = None, line: int = 1) -> None:
        self.grids = grids
        self.name = name
        self.line = line

    def __len__(self) -> int:
        return len(self.grids) // STRIDE

    def __getitem__(self, index: int) -> Puzzle:
        start = index * STRIDE
        return Puzzle.from_text(self.grids[start : start + 81], self.source(index))

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.__getitem__, range(len(self)))

    def source(self, index: int) -> str | None:
        return locate(self.name, self.line + index)

    def part(self, start: int, stop: int) -> Run:
        return Run(self.grids[start * STRIDE : stop * STRIDE], self.name, self.line + start)


class Pause:
    """The reader is about to wait for input, so whatever came before should be answered now."""


Record = Puzzle | Run | ParseError | Notice | Pause
