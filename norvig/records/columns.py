"""A column is a sequence with a value for each row. These are its special kinds, and its names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import chain, count
from typing import Any

Column = Sequence[Any]

# Two fields come from comments: that of one puzzle, and that which stands over a whole list.
COMMENT = "comment"
FILE_COMMENT = "file_comment"

# The field of a saved game that is a grid of the digits that its player has entered.
ENTRIES = "entries"

# Fields with these names, in any letter case, are meant to hold the puzzle's answer.
ANSWER_NAMES = ("solution", "solutions", "solved", "answer", "answers")
# A name with one of these words in it, such as `model_answer`, suggests an attempt at the answer.
_ANSWER_WORDS = (
    r"(?i)(?<![a-z])(solution|answer|pred|prediction|predicted|response|attempt)s?(?![a-z])"
)

_ADDRESS = re.compile(r".+:[0-9]+", re.DOTALL)


class Missing(Enum):
    """The value of a field in a row that does not have that field. None would be JSON's null."""

    MISSING = "missing"


MISSING = Missing.MISSING


class Lines(Sequence[Any]):
    """Lines of one length, kept as one block of bytes. A string is made only when asked for."""

    def __init__(self, block: bytes, width: int) -> None:
        self.block = block
        self.stride = width + 1  # each line ends in a newline

    def __len__(self) -> int:
        return len(self.block) // self.stride

    def __iter__(self) -> Iterator[Any]:
        return iter(self.block.decode().splitlines())

    def __getitem__(self, index: Any) -> Any:
        stride = self.stride
        if isinstance(index, slice):
            start, stop, _ = index.indices(len(self))
            return type(self)(self.block[start * stride : stop * stride], stride - 1)
        start = range(len(self))[index] * stride
        return self.block[start : start + stride - 1].decode()

    def missing(self) -> list[int]:
        """The rows that have no value."""
        return []

    def take(self, indexes: Sequence[int]) -> Lines:
        block, stride = self.block, self.stride
        return type(self)(
            b"".join([block[n * stride : (n + 1) * stride] for n in indexes]), stride - 1
        )


class Solutions(Lines):
    """Full grids, written as a chunk's cells are. A row that has none is all dots."""

    def missing(self) -> list[int]:
        first_cells = self.block[:: self.stride]
        return [found.start() for found in re.finditer(rb"\.", first_cells)]


class Lazy(Sequence[Any]):
    """A column whose values are slow to work out, and often not wanted: `value_of(row)`."""

    def __init__(self, value_of: Callable[[int], Any], rows: range) -> None:
        self.value_of = value_of
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Any]:
        return map(self.value_of, self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Lazy(self.value_of, self.rows[index])
        return self.value_of(self.rows[index])

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def take(column: Column, indexes: Sequence[int]) -> Column:
    """The values of these rows, in this order."""
    if isinstance(indexes, range) and indexes.step == 1:
        return column[indexes.start : indexes.stop]
    if isinstance(column, Lines):
        return column.take(indexes)
    return [column[index] for index in indexes]


def is_constant(column: Column) -> bool:
    """Whether every row has the same value, as they often do. This is quick to tell."""
    return len(column) > 0 and column.count(column[0]) == len(column)


def is_answer_name(name: str) -> bool:
    """Whether a field's name, such as `model_answer`, suggests an attempt at the answer."""
    return re.search(_ANSWER_WORDS, name) is not None


def is_address(value: Any) -> bool:
    """Whether this is a `file:line`, as in the `source` of a record that we wrote."""
    return isinstance(value, str) and _ADDRESS.fullmatch(value) is not None


def renamed(fields: Mapping[str, Column], ours: Sequence[str]) -> dict[str, Column]:
    """The fields, with `input_` before each name that one of our own columns has taken."""
    kept: dict[str, Column] = {}
    for name, column in fields.items():
        if name in ours:
            numbered = (f"input_{name}_{number}" for number in count(2))
            choices = chain([f"input_{name}"], numbered)
            name = next(choice for choice in choices if choice not in fields)
        kept[name] = column
    return kept


class Described(list[Any]):
    """A value that is a list in JSON, and a sentence in a table."""

    def __init__(self, items: Iterable[Any] = (), text: str = "") -> None:
        super().__init__(items)
        self.text = text

    def __str__(self) -> str:
        return self.text
