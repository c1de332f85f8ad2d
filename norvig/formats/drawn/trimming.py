"""Taking off what is drawn around the cells of some rows: frames, labels, margins and titles."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import TypeVar

from ...geometry import LETTERS, SIZES
from ...text.alphabets import is_blank
from .rows import Row

T = TypeVar("T")


def usual(values: Iterable[T]) -> T:
    """The commonest value."""
    return Counter(values).most_common(1)[0][0]


def usual_width(rows: list[Row]) -> int:
    sure = [row for row in rows if not row.is_uncertain]
    return usual(len(row.cells) for row in sure or rows)


def filled_columns(rows: list[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def with_columns(rows: list[Row], columns: Sequence[int]) -> list[Row]:
    """The rows with only these columns. A row that is too short stays too short."""
    return [r._replace(cells=[r.cells[n] for n in columns if n < len(r.cells)]) for r in rows]


def without(rows: list[Row], lines: Collection[int]) -> list[Row]:
    """Drop the rows on these lines. They still part the rows around them."""
    kept, gap = [], 0
    for row in rows:
        if row.line in lines:
            gap += row.gap + 1
        else:
            kept.append(row._replace(gap=row.gap + gap) if gap else row)
            gap = 0
    return kept


def placed_by_column(rows: list[Row]) -> list[Row]:
    """Read a frame whose blanks are spaces: a cell is wherever some row has something."""
    framed = [row for row in rows if row.is_framed() and not (row.is_uncertain or row.is_sheet)]
    cells = {cell for row in framed for cell in row.cells}
    if not cells or any(map(is_blank, cells - {"0"})):
        return rows
    widths = {len(row.cells) for row in framed}
    width = min(widths)
    are_full_grids = len(widths) == 1 and width >= SIZES[0] and len(framed) % width == 0
    if are_full_grids:
        return rows
    framed = [row for row in rows if row.is_framed() and not row.is_uncertain]
    length = usual(len(part) for row in framed for part in row.segments()[1:-1])
    # An empty stretch of another length is the space between two frames.
    inside = {
        row.line: [part for part in row.segments()[1:-1] if part.strip() or len(part) == length]
        for row in framed
    }
    inside = {line: parts for line, parts in inside.items() if set(map(len, parts)) == {length}}
    spans = _occupied([part for parts in inside.values() for part in parts])

    def placed(row: Row) -> Row:
        cells = [part[a:b].strip() or "." for part in inside[row.line] for a, b in spans]
        return row._replace(cells=cells, is_spaced=True, is_sheet=False)

    is_aligned = len(inside) * 2 > len(framed)  # most rows have their bars in the same places
    return [placed(row) if is_aligned and row.line in inside else row for row in rows]


def _occupied(parts: list[str]) -> list[tuple[int, int]]:
    """Where the cells stand within a stretch between two bars."""
    used = "".join(" " if set(column) == {" "} else "#" for column in zip(*parts, strict=True))
    is_packed = re.fullmatch(" *#{3,} *|##", used)  # nothing stands between the cells
    return [match.span() for match in re.finditer("#" if is_packed else "#+", used)]


def trimmed(rows: list[Row]) -> list[Row]:
    """The rows that belong to grids, with only their cells, as far as that can be told yet."""
    rows = _without_labels(_without_titles(rows))
    return _without_padding(rows) if rows and all(row.is_sheet for row in rows) else rows


def _without_titles(rows: list[Row]) -> list[Row]:
    """Drop titles and borders that only looked like rows."""
    width = usual_width(rows) or 1
    used = {cell for row in rows if not row.is_uncertain for cell in row.cells}
    if sum(map(str.isalpha, used)) > 1:
        used.update(LETTERS, LETTERS.lower())
    uncertain = [row for row in rows if row.is_uncertain]
    fitting = [row for row in uncertain if len(row.cells) == width]
    unfit = {row.line for row in uncertain if len(row.cells) != width}
    near = {row.line for row in uncertain if abs(len(row.cells) - width) == 1}
    # Nine dashes are a row where dashes are the blanks, and a word is where letters are digits.
    strange = {row.line for row in fitting if used and _is_strange(row, used)}
    dashes = {row.line for row in fitting if set(row.cells) == {"-"}}
    choices = [  # the lines to drop; the first choice that leaves whole grids wins
        unfit | strange,
        unfit | strange | dashes,
        (unfit - near) | strange,  # a row that is a cell short or long, and is needed, is malformed
        unfit,
        set(),
    ]
    titles = next((lines for lines in choices if (len(rows) - len(lines)) % width == 0), choices[0])
    kept = without(rows, titles)
    is_mere_words = all(row.is_uncertain or not any(row.cells) for row in kept)
    is_nearly_grid = len(kept) >= max(SIZES[0], width) - 1  # it may have lost a row
    return [] if is_mere_words and not is_nearly_grid else kept


def _is_strange(row: Row, used: set[str]) -> bool:
    """Whether the row has no digit or dot, and none of the symbols that the sure rows use."""
    return used.isdisjoint(row.cells) and not re.search("[0-9.]", row.text)


def _without_padding(rows: list[Row]) -> list[Row]:
    """The rows without their empty cells, if the sheet writes its blanks as 0 or the like."""
    kept = without(rows, {row.line for row in rows if not any(row.cells)})
    kept = with_columns(kept, filled_columns(rows))
    cells = [cell for row in kept for cell in row.cells]
    empty = cells.count("")
    if sum(map(is_blank, cells)) - empty <= empty:  # most blanks are not written out
        return rows
    ends = [max(n + 1 for n, cell in enumerate(row.cells) if cell) for row in kept]
    pairs = zip(kept, ends, strict=True)
    return [row._replace(cells=row.cells[:end], is_sheet=False) for row, end in pairs]


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the rows and columns of names, which count up in order, if grids are left after."""
    headers = {row.line: size for row in rows if (size := count_names(row))}
    body = [row for row in rows if any(row.cells) and row.line not in headers]
    if len(body) < SIZES[0]:
        return rows
    width, filled, is_sheet = usual_width(body), filled_columns(body), rows[0].is_sheet
    names = _column(body, filled[0])
    if size := _count_row_names(names):
        labels = {n for n in filled if _column(body, n) == names}  # of each grid across
        room = width - filled[0] - len(labels)
        # In a sheet, a full first column may just be clues, with a margin at the right.
        is_sure = headers or names[0].isalpha() or filled[-1] - filled[0] >= size
        if room >= size and (room % size == 0 or (is_sheet and is_sure)):
            columns = [n for n in range(filled[0], max(width, filled[-1] + 1)) if n not in labels]
            return with_columns(without(rows, headers), columns)
    # Markdown needs a header, so an empty one is common.
    empty = {a.line for a, b in pairwise(rows) if a.is_framed() and b.gap and not any(a.cells)}
    lines, size = set(headers) or empty, max(headers.values(), default=width)
    counts = [len(rows), len(body) + len(headers)]  # with and without a sheet's empty rows
    is_surplus = any(count > size and (count - len(lines)) % size == 0 for count in counts)
    is_lettered = {row.line for row in rows if "A" in row.cells} == lines
    return without(rows, lines) if is_surplus or (is_sheet and is_lettered) else rows


def _column(rows: list[Row], column: int) -> list[str]:
    return ["".join(row.cells[column : column + 1]).upper() for row in rows]


def count_names(row: Row) -> int:
    """How many columns this row names, once or for each grid across. 0 if it is no header."""
    if not row.is_spaced or "." in row.cells:
        return 0
    names = [name.upper() for name in row.cells if name]
    size = len(set(names))
    return size if any(names == order * (len(names) // size) for order in _orders(size)) else 0


def _count_row_names(names: list[str]) -> int:
    """How many rows a column of labels names, even if one is lost or doubled. 0 for any other."""
    size = len(set(names))
    for order in _orders(size) + _orders(size + 1):
        successors = set(pairwise([*order, order[0]]))
        in_step = sum(pair in successors for pair in pairwise(names))
        # Each lost row breaks one step, and a grid's own column rarely has half of them.
        if set(names) <= set(order) and in_step >= 0.7 * (len(names) - 1):
            return len(order)
    return 0


@cache
def _orders(size: int) -> list[list[str]]:
    """The ways in which this many rows or columns are labelled: from 1, from 0 or from A."""
    orders = range(1, size + 1), range(size), LETTERS[:size], LETTERS.replace("I", "")[:size]
    return [list(map(str, order)) for order in orders] if size in SIZES else []
