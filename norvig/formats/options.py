"""What the user has said about how to read a file."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..errors import ParseError
from ..geometry import Geometry


class ReadOptions(NamedTuple):
    """Those about the grid overrule what the input states, and `geometry` overrules the rest."""

    geometry: Geometry | None = None
    size: int | None = None
    box: tuple[int, int] | None = None
    variant: str | None = None
    symbols: str | None = None

    puzzle_field: str | None = None  # the column or key that holds the puzzle
    all_grids: bool = False  # a full grid after its puzzle is a record of its own
    answers: bool = False  # the grid after a puzzle is its answer, even if it is wrong
    answer_field: str | None = None  # this column or key is never the puzzle, whatever it holds


def parse_box(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,2})[xX×]([0-9]{1,2})", text)):
        raise ParseError(f"a box is rows x columns, such as 2x3, not {text[:20]!r}")
    return int(match[1]), int(match[2])
