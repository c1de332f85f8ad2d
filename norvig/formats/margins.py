"""Telling a block's cells from what is drawn around them: frames, labels and padding."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from ..alphabets import is_blank
from ..geometry import LETTERS
from .rows import Row, split_tokens

T = TypeVar("T")


def usual(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def usual_width(rows: list[Row]) -> int:
    return usual(len(row.cells) for row in [row for row in rows if not row.doubtful] or rows)


def place_by_column(rows: list[Row]) -> list[Row]:
    """Read a frame whose blanks are spaces: a cell is wherever some row has something."""
    framed = [row for row in rows if row.is_framed() and not row.doubtful]
    if not framed or any(is_blank(cell) and cell != "0" for row in framed for cell in row.cells):
        return rows
    width = usual_width(framed)
    if width >= 4 and len(framed) % width == 0 and {len(row.cells) for row in framed} == {width}:
        return rows  # no square is empty
    shape = usual(tuple(map(len, row.segments()[1:-1])) for row in framed)
    aligned = {row.line for row in framed if tuple(map(len, row.segments()[1:-1])) == shape}
    parts = [part for row in framed if row.line in aligned for part in row.segments()[1:-1]]
    if len(set(shape)) > 1 or not (spans := _occupied(parts)):
        return rows

    def placed(row: Row) -> Row:
        cells = [part[a:b].strip() for part in row.segments()[1:-1] for a, b in spans]
        return row._replace(cells=cells, spaced=True)

    has_blanks = any(not part[a:b].strip() for part in parts for a, b in spans)
    return [placed(row) if has_blanks and row.line in aligned else row for row in rows]


def _occupied(parts: list[str]) -> list[tuple[int, int]]:
    """Where the cells stand within a stretch between two bars."""
    used = "".join(" " if set(column) == {" "} else "#" for column in zip(*parts, strict=True))
    spans = [match.span() for match in re.finditer("#+", used)]
    if len(spans) == 1 and (spans[0][1] - spans[0][0] > 2 or " " not in used):
        return [(place, place + 1) for place in range(*spans[0])]  # nothing between the cells
    return spans


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop a header of column names and a column of row names, where they count up in order."""
    size = usual_width(rows) - 1
    body = [row for row in rows if not _is_header(row, size)]
    names = [row.cells[0] if row.cells else "" for row in body]
    if len(body) >= size >= 4 and all(
        _counts_up(names[start : start + size]) for start in range(0, len(names), size)
    ):
        return [row._replace(cells=row.cells[1:]) for row in body]
    size += 1
    headers = rows[:: size + 1]
    if len(rows) % (size + 1) == 0 and all(_is_header(row, size) for row in headers):
        return [row for row in rows if row not in headers]
    return rows


def _is_header(row: Row, size: int) -> bool:
    names = row.cells[1:] if row.cells[:1] == [""] else row.cells
    return row.spaced and len(names) == size and _counts_up(names)


def _counts_up(names: list[str]) -> bool:
    count, word = len(names), " ".join(names).upper()
    orders = (range(count), range(1, count + 1), LETTERS[:count], LETTERS.replace("I", "")[:count])
    return count > 3 and any(word == " ".join(map(str, order)) for order in orders)


def without_padding(rows: list[Row], size: int | None) -> list[Row]:
    """Drop a spreadsheet's empty columns to the right of the grid, then those to its left."""
    width = usual_width(rows)
    used = [i for row in rows for i, cell in enumerate(row.cells) if cell]
    if not used or not all(row.sheet for row in rows):
        return rows
    first, stop = min(used), max(used) + 1
    if size is None:
        fitting = [n for n in range(stop - first, width + 1) if n >= 4 and len(rows) % n == 0]
        sure = len(rows) == width or not stop - first <= 9 <= width
        size = (fitting[-1] if fitting else width) if sure else 9
    if not stop - first <= size < width:
        return rows
    start = max(0, stop - size)
    return [row._replace(cells=row.cells[start : start + size]) for row in rows]


def drawn_box(rows: list[Row]) -> tuple[int, int] | None:
    """The shape of box that a grid's bars, or else its rules, show."""
    size = len(rows)
    parts = [part for part in rows[0].segments() if part]
    if len(parts) == 1 and not rows[0].spaced:
        parts = split_tokens(rows[0].text)
    elif len(parts) == 1 and not rows[0].sheet and size <= 9:
        parts = re.split("  +", parts[0].strip())
    bands = 1 + sum(row.gap > 0 for row in rows[1:])
    # A box is as many rows high as there are boxes side by side.
    if 1 < len(parts) < size and size % len(parts) == 0:
        return len(parts), size // len(parts)
    if 1 < bands < size and size % bands == 0:
        return size // bands, bands
    return None
