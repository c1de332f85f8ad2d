"""What came with a puzzle in its file. Fields are worked out only when someone asks for them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .batch import Record

ANSWER_NAMES = ("solution", "solutions", "solved", "answer", "answers")
PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid")


class Line(Record):
    """A line that holds a puzzle. Its fields are the text `before` and `after` the cells."""

    def __init__(self, text: str, cells: Sequence[str]) -> None:
        super().__init__(text)
        self.cells = cells

    @property
    def fields(self) -> Mapping[str, Any]:
        from .lines import around

        return around(self.text or "", self.cells)


class Records(Sequence[Record]):
    """The records of a batch, each made from its text and its cells when it is asked for."""

    def __init__(self, make: Callable[[str, str], Record], texts: list[str], cells: list[str]):
        self.make, self.texts, self.cells = make, texts, cells

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: Any) -> Any:
        kind = (lambda *parts: Records(self.make, *parts)) if type(index) is slice else self.make
        return kind(self.texts[index], self.cells[index])
