"""Spreadsheets, where an empty cell may be a blank, a margin, or the space between two grids."""

from __future__ import annotations

from ..alphabets import is_blank
from .margins import as_gaps, usual_width
from .rows import Row


def without_padding(rows: list[Row], size: int | None) -> list[Row]:
    """Drop the empty columns to the right of the grids, then those to their left."""
    used = [column for row in rows for column, cell in enumerate(row.cells) if cell]
    if not used or not all(row.sheet for row in rows):
        return rows
    first, stop, width = min(used), max(used) + 1, usual_width(rows)
    inside = [cell for row in rows if any(row.cells) for cell in row.cells[first:stop]]
    if sum(map(is_blank, inside)) > 2 * inside.count(""):
        # Its blanks are written out, so nothing that is empty is part of a grid.
        rows = as_gaps(rows, {row.line for row in rows if not any(row.cells)})
        return [row._replace(cells=_trimmed(row.cells[first:])) for row in rows]
    if size is None and stop - first <= 9 <= width and all(len(cell) < 2 for cell in inside):
        size = 9
    size = size or max((n for n in range(4, width + 1) if len(rows) % n == 0), default=width)
    if not stop - first <= size < width:
        return rows
    start = max(0, stop - size)
    return [row._replace(cells=row.cells[start : start + size]) for row in rows]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((n + 1 for n, cell in enumerate(cells) if cell), default=0)]


def layouts(rows: list[Row], size: int) -> list[list[int]]:
    """Each way to lay evenly spaced grids over all the filled rows, as the rows they start on."""
    filled = [i for i, row in enumerate(rows) if any(row.cells)] or [0]
    found = []
    for first in range(max(0, filled[0] - size + 1), filled[0] + 1):
        for step in (size + 1, size + 2, size + 3, size):
            starts = list(range(first, filled[-1] + 1, step))
            covered = all((i - first) % step < size for i in filled)
            if not covered or starts[-1] + size > len(rows) or starts in found:
                continue
            if not any(rows[i].gap for start in starts for i in range(start + 1, start + size)):
                found.append(starts)
    return found
