"""Trim: taking off what is drawn around the cells: frames, labels, margins and spacers."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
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
    if not framed or all(row.tabled for row in framed):
        return rows
    if any(is_blank(cell) and cell != "0" for row in framed for cell in filter(None, row.cells)):
        return rows
    width = usual_width(framed)
    if width >= 4 and len(framed) % width == 0 and {len(row.cells) for row in framed} == {width}:
        return rows  # no square is empty
    length = usual(len(part) for row in framed for part in row.segments()[1:-1])
    # An empty stretch of another length is the space between two frames.
    inside = {
        r.line: [p for p in r.segments()[1:-1] if p.strip() or len(p) == length] for r in framed
    }
    shape = usual(tuple(map(len, parts)) for parts in inside.values())
    aligned = {line: parts for line, parts in inside.items() if tuple(map(len, parts)) == shape}
    parts = [part for parts in aligned.values() for part in parts]
    if len(set(shape)) > 1 or not (spans := _occupied(parts)):
        return rows

    def placed(row: Row) -> Row:
        cells = [part[a:b].strip() for part in aligned[row.line] for a, b in spans]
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


def filled_columns(rows: list[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def trimmed(rows: list[Row]) -> list[Row]:
    """The rows that belong to grids, with only their cells, as far as that can be told yet."""
    rows = _without_labels(rows)
    if all(row.sheet for row in rows):
        rows = _without_padding(rows)
    return _without_noise(rows) if rows else []


def _without_padding(rows: list[Row]) -> list[Row]:
    """Where a sheet's blanks are written out, nothing that is empty is part of a grid."""
    filled, kept = filled_columns(rows), as_gaps(rows, {r.line for r in rows if not any(r.cells)})
    kept = with_columns(kept, filled)
    cells = [cell for row in kept for cell in row.cells]
    if sum(map(is_blank, cells)) <= 2 * cells.count(""):
        return rows
    ends = [max(n + 1 for n, cell in enumerate(row.cells) if cell) for row in kept]
    return [r._replace(cells=r.cells[:end], sheet=False) for r, end in zip(kept, ends, strict=True)]


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the rows and columns of names, which count up in order, if grids are left after."""
    headers = {row.line: size for row in rows if (size := is_header(row))}
    body = [row for row in rows if any(row.cells) and row.line not in headers]
    width, used, is_sheet = usual_width(rows), filled_columns(body), rows[0].sheet
    names = _column(body, used[0]) if len(body) > 3 else []
    for size in (n for n in (len(set(names)), width - 1) if _count_up(names, n)):
        labels = {n for n in used if _column(body, n) == names}  # of each grid across
        room = width - used[0] - len(labels)
        # In a sheet, a full first column may just be clues, with a margin at the right.
        is_sure = headers or names[0].isalpha() or used[-1] - used[0] >= size
        if (room >= size and is_sure) if is_sheet and room != size else room % size == 0 < room:
            rows = as_gaps(rows, {line for line in headers if headers[line] == size})
            return with_columns(
                rows, [n for n in range(used[0], max(width, used[-1] + 1)) if n not in labels]
            )
    # Markdown needs a header, so an empty one is common.
    empty = {a.line for a, b in pairwise(rows) if a.tabled and b.gap and not any(a.cells)}
    size = next((n for n in headers.values() if is_sheet or width % n == 0), width or 1)
    lines = {line for line in headers if headers[line] == size} or empty
    counts = [len(rows), len(body) + len(headers)] if is_sheet else [len(rows)]
    is_surplus = any(count > size and (count - len(lines)) % size == 0 for count in counts)
    is_lettered = {row.line for row in rows if "A" in row.cells} == lines
    return as_gaps(rows, lines) if is_surplus or (is_sheet and is_lettered) else rows


def with_columns(rows: list[Row], columns: Sequence[int]) -> list[Row]:
    """Only these columns, which are in order. A row that is too short stays too short."""
    return [
        row._replace(cells=[row.cells[n] for n in columns[: bisect_left(columns, len(row.cells))]])
        for row in rows
    ]


def _column(rows: list[Row], column: int) -> list[str]:
    return ["".join(row.cells[column : column + 1]).upper() for row in rows]


def is_header(row: Row) -> int:
    """How many columns this row names, once or for each grid across. 0 if it is no header."""
    names = [name.upper() for name in row.cells if name] if row.spaced else []
    size = len(set(names))
    is_whole = len(names) >= len(row.cells) - 1 or row.sheet
    counts_up = size > 3 and any(names == order * (len(names) // size) for order in _orders(size))
    return size if is_whole and counts_up else 0


def _count_up(names: list[str], size: int) -> bool:
    """A lost or doubled row is allowed for, unless the rows would make grids as they are."""
    for order in _orders(size) if size > 3 and names else []:
        if set(names) <= set(order):
            slack = 1 if len(names) % (size + 1) == 0 else 0.7
            successors = set(pairwise([*order, order[0]]))
            return sum(pair in successors for pair in pairwise(names)) >= slack * (len(names) - 1)
    return False


@cache
def _orders(size: int) -> list[list[str]]:
    orders = range(1, size + 1), range(size), LETTERS[:size], LETTERS.replace("I", "")[:size]
    return [list(map(str, order)) for order in orders] if size <= len(LETTERS) else []


def _without_noise(rows: list[Row]) -> list[Row]:
    """Drop titles and rules that only looked like rows. They still part the rows around them."""
    width = usual_width(rows) or 1
    used = {cell for row in rows if not row.doubtful for cell in row.cells}
    is_lettered = sum(map(str.isalpha, used)) > 1

    def is_noise(row: Row) -> bool:
        is_word = "".join(row.cells).isalpha() and not is_lettered and len(rows) % width > 0
        is_rule = len(set(row.cells)) == 1 and row.cells[0] in "-_*" and row.cells[0] not in used
        return len(row.cells) != width or (bool(used) and (is_word or is_rule))

    # One that is a cell short or long, and is needed to make up whole grids, is a damaged row.
    noise = {row.line for row in rows if row.doubtful and is_noise(row)}
    near = {row.line for row in rows if abs(len(row.cells) - width) == 1} & noise
    if (len(rows) - len(noise) + len(near)) % width == 0:
        noise -= near
    kept = as_gaps(rows, noise)
    mere_words = all(row.doubtful or not any(row.cells) for row in kept)
    return [] if mere_words and len(kept) < max(3, width - 1) else kept


def drawn_box(rows: list[Row]) -> tuple[int, int] | None:
    """The shape of box that a grid's bars, or else its rules, show."""
    size = len(rows)
    parts = [part for part in rows[0].segments() if part]
    if len(parts) == 1 and not rows[0].spaced:
        parts = split_tokens(rows[0].text)
    elif len(parts) == 1 and size <= 9 and not re.search("[,;\t]", parts[0]):
        parts = re.split("  +", parts[0].strip())
    bands = 1 + sum(row.gap > 0 for row in rows[1:])
    # A box is as many rows high as there are boxes side by side.
    if 1 < len(parts) < size and size % len(parts) == 0:
        return len(parts), size // len(parts)
    if 1 < bands < size and size % bands == 0:
        return size // bands, bands
    return None
