"""The columns of a chunk as text, a string for each row."""

from __future__ import annotations

from typing import Any

from ..puzzle import FROM_TEXT, Puzzle
from ..records.chunk import Chunk
from ..records.columns import MISSING, Column, Lines, Solutions, is_constant
from ..records.results import Verdict

_ZEROS_TO_DOTS = bytes.maketrans(b"0", b".")


def dotted(cells: bytes) -> bytes:
    """A chunk's cells with a dot for each blank, as they are always written."""
    return cells.translate(_ZEROS_TO_DOTS) if b"0" in cells else cells


def grids(chunk: Chunk, column: Lines) -> list[Puzzle | None]:
    """The chunk's puzzles, or a column of their solutions, as objects."""
    if not isinstance(column, Solutions):
        return list(chunk)
    solutions: list[Puzzle | None] = [
        Puzzle(cells.encode().translate(FROM_TEXT), chunk.geometry, None, chunk.alphabet)
        for cells in column
    ]
    for row in column.missing():
        solutions[row] = None
    return solutions


def grid_texts(chunk: Chunk, column: Lines) -> list[str]:
    """A column of puzzles or solutions as one word each, without tags. No solution is empty."""
    if not chunk.is_plain:
        return [str(grid).split()[0] if grid else "" for grid in grids(chunk, column)]
    texts = dotted(column.block).decode().splitlines()
    for row in column.missing():
        texts[row] = ""
    return texts


def tags(chunk: Chunk) -> list[str]:
    """What each row's puzzle needs beside it, to be read back in its geometry and alphabet."""
    if chunk.is_plain or chunk.is_unreadable:
        return [""] * len(chunk)
    return [puzzle.tags() for puzzle in chunk]


def texts(column: Column) -> list[str]:
    """A column's values as text. A list of strings, which most are, is returned as it is."""
    values = column if isinstance(column, list) else list(column)
    kinds = set(map(type, values))
    if kinds <= {str, Verdict}:
        return values
    if len(kinds) == 1 and is_constant(values):
        return [as_text(values[0])] * len(values)
    return list(map(as_text, values))


def as_text(value: Any) -> str:
    """One value as a table shows it: nothing for None, and JSON for a list or a dict."""
    if value is None or value is MISSING:
        return ""
    if type(value) in (list, dict):  # it came from JSON, and can go back to it
        import json

        return json.dumps(value, ensure_ascii=False, default=as_text)
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def is_absent(column: Column) -> bool:
    """Whether no row has this field."""
    return len(column) > 0 and column[0] is MISSING and is_constant(column)
