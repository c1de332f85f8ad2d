"""What the caller tells the reader: the user's options, and the hooks to an engine."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..errors import ParseError
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..records.chunk import Chunk


class ReadOptions(NamedTuple):
    """How the user wants a file read.

    The first five options overrule what the input states, and `geometry` overrules the other four.
    """

    geometry: Geometry | None = None
    size: int | None = None
    box: tuple[int, int] | None = None
    variant: str | None = None  # one name or several, as in "anti-knight,diagonal"
    symbols: str | None = None

    puzzle_field: str | None = None  # the column or key that holds the puzzle
    all_grids: bool = False  # a full grid after its puzzle is a record of its own
    answers: bool = False  # the grid after a puzzle is its answer, even if it is wrong
    answer_field: str | None = None  # this column or key is never the puzzle, whatever it holds


class Hooks(NamedTuple):
    """The work that needs an engine. The reader imports none, so its caller may lend these."""

    # Given a puzzle whose boxes were assumed wide: a warning, if tall ones give another answer.
    check_box: Callable[[Puzzle], str | None] | None = None
    # For each row: whether it has several solutions, or None if that takes too long to tell.
    have_several_solutions: Callable[[Chunk], Sequence[bool | None]] | None = None
    # The kernel's faster twin of `text.bare.python_plain_lines`.
    plain_lines: Callable[[bytes, int], int] | None = None


def parse_box(text: str) -> tuple[int, int]:
    """The rows and columns of a box, from a text such as `2x3`."""
    if not (match := re.fullmatch(r"([0-9]{1,2})[xX×]([0-9]{1,2})", text)):
        raise ParseError(f"a box is rows x columns, such as 2x3, not {text[:20]!r}")
    return int(match[1]), int(match[2])
