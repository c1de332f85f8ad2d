"""A grid in plain text, framed by its real boxes or regions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ...geometry import Geometry
from .layout import has_wall


def text(geometry: Geometry, cells: Sequence[str]) -> str:
    """The cells in a frame, each column as wide as its widest cell."""
    size = geometry.size
    widths = tuple(max(map(len, cells[column::size])) for column in range(size))
    return frame(geometry, widths) % tuple(map(str.ljust, cells, widths * size))


@lru_cache(maxsize=64)
def frame(geometry: Geometry, widths: tuple[int, ...]) -> str:
    """The frame around columns of these widths, with `%s` for each cell."""
    size = geometry.size
    # Room is left between two columns only if a wall parts them in some row.
    walled = [any(has_wall(geometry, r, c - 1, r, c) for r in range(size)) for c in range(size + 1)]
    lines = []
    for row in range(size + 1):
        if any(has_wall(geometry, row - 1, column, row, column) for column in range(size)):
            lines.append(_line_above(geometry, row, widths, walled))
        if row < size:
            lines.append(_row(geometry, row, walled))
    return "\n".join(lines)


def _row(geometry: Geometry, row: int, walled: list[bool]) -> str:
    """A row of cells with its upright walls. `walled` says which columns have room for one."""
    parts = []
    for column in range(geometry.size):
        if walled[column]:
            parts.append("|" if has_wall(geometry, row, column - 1, row, column) else " ")
        parts.append("%s")
    return " ".join([*parts, "|"])


def _line_above(geometry: Geometry, row: int, widths: Sequence[int], walled: list[bool]) -> str:
    """The horizontal walls above this row, with a + wherever one meets an upright wall."""
    line, dashed_before = "", False
    for column, width in enumerate(widths):
        dashed = has_wall(geometry, row - 1, column, row, column)
        fill = "-" if dashed else " "
        if walled[column]:
            upright = any(has_wall(geometry, r, column - 1, r, column) for r in (row - 1, row))
            corner = column == 0 or (upright and (dashed or dashed_before))
            line += ("+" if corner else "|" if upright else fill) + fill
        line += fill * (width + 1)
        dashed_before = dashed
    return line + "+"
