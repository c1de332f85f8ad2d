"""Telling a block's cells from what is drawn around them: frames and labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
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


def as_gaps(rows: list[Row], lines: set[int]) -> list[Row]:
    """Drop the rows on these lines. They still part the rows around them."""
    kept, gap = [], 0
    for row in rows:
        if row.line in lines:
            gap += row.gap + 1
        else:
            kept.append(row._replace(gap=row.gap + gap))
            gap = 0
    return kept


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop headers of column names and a column of row names, where they count up in order."""
    width = usual_width(rows)
    body = as_gaps(rows, {row.line for row in rows if is_header(row, width - 1)})
    if width > 4 and _are_row_names([row.cells[0] if row.cells else "" for row in body], width - 1):
        return [row._replace(cells=row.cells[1:]) for row in body]
    width = width or 1
    headers = {row.line for row in rows if is_header(row, width)}
    only_surplus = len(rows) % width == len(headers) % width and len(rows) > width
    return as_gaps(rows, headers) if only_surplus else rows


def is_header(row: Row, size: int) -> bool:
    names = [name.upper() for name in row.cells[1 if row.cells[:1] == [""] else 0 :]]
    return row.spaced and size > 3 and names in _orders(size)


def _are_row_names(names: list[str], size: int) -> bool:
    """A lost or doubled row is allowed for, unless the rows would make grids as they are."""
    slack = 1 if len(names) % (size + 1) == 0 else 0.7
    pairs = list(pairwise(name.upper() for name in names))
    for order in _orders(size):
        successors = set(pairwise([*order, order[0]]))
        if len(pairs) > 2 and {name for pair in pairs for name in pair} <= set(order):
            return sum(pair in successors for pair in pairs) >= slack * len(pairs)
    return False


def _orders(size: int) -> list[list[str]]:
    orders = range(1, size + 1), range(size), LETTERS[:size], LETTERS.replace("I", "")[:size]
    return [list(map(str, order)) for order in orders] if size <= 25 else []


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
