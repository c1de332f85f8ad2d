"""Spreadsheets, where an empty cell may be a blank, a margin, a spacer or the gap between grids.

Rows and columns pose the same problem: to lay evenly spaced grids over all that are filled.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from ..geometry import SIZES, SYMBOLS
from .rows import Row
from .trimming import filled_columns, usual_width

_DOUBT = "an empty {0} may be in a grid or beside it; assumed that a grid starts {1}"
_DOUBT += " (write 0 in one of its cells to decide)"


class Layout(NamedTuple):
    grids: list[list[int]]  # the rows, or the columns, of each grid
    doubt: str = ""
    doubted: int = 0  # the row that the doubt is about


def is_mostly_margin(rows: list[Row]) -> bool:
    if len(rows) < 4 or not all(row.sheet for row in rows):
        return False
    filled = filled_columns(rows)
    return bool(filled) and len(filled) * 2 <= usual_width(rows)


def column_layouts(rows: list[Row], stated: int | None) -> Iterator[Layout]:
    """For each likely size, the ways to lay its grids across a sheet, the leftmost first."""
    if not all(row.sheet for row in rows) or not (filled := filled_columns(rows)):
        return
    for size in [stated] if stated else _likely_sizes(rows):
        ways = _layouts(filled, usual_width(rows), size)
        doubt = _DOUBT.format("column", "as far left as it can") * (len(ways) > 1)
        yield from (Layout(way, "" if n else doubt) for n, way in enumerate(ways[:size]))


def row_layout(rows: list[Row], size: int) -> Layout | None:
    """The highest way to lay grids down a sheet. None of them may reach over a rule or a title."""
    filled = [n for n, row in enumerate(rows) if any(row.cells)] or [0]
    gaps = frozenset(n for n, row in enumerate(rows) if row.gap)
    if not (ways := _layouts(filled, len(rows), size, gaps)):
        return None
    joins = [b[0] for a, b in pairwise(ways[0]) if b[0] == a[-1] + 1 and b[0] not in gaps]
    doubted = [n for n in joins if not (any(rows[n - 1].cells) and any(rows[n].cells))]
    doubt = _DOUBT.format("row", "here") * bool(doubted or len(ways) > 1)
    return Layout(ways[0], doubt, (doubted or ways[0][0])[0])


def _likely_sizes(rows: list[Row]) -> list[int]:
    """The highest symbol tells most; but a sparse 9x9 is likelier than any other size."""
    width, symbols = usual_width(rows), {cell.upper() for row in rows for cell in row.cells}
    highest = max((n for n in SIZES if {str(n), SYMBOLS[n - 1]} & symbols), default=0)
    if width == 9 == len(rows):
        return [9]
    clues = sum(bool(cell) for row in rows for cell in row.cells)
    common = [highest] if highest in (4, 6, 12, 16, 25) and clues > highest else []
    if highest <= 9 <= width:
        # A 9x9 that lost a row could pass for an 8x8, but not with pencil marks in every square.
        return [*common, 9, *([8] if clues == 8 * len(rows) else [])]
    return [*common, *[n for n in SIZES if n <= width and len(rows) % n == 0][-1:], highest or 9]


def _layouts(
    filled: list[int], length: int, size: int, barriers: Iterable[int] = ()
) -> list[list[list[int]]]:
    """The simplest ways to cover the filled places: with the fewest grids, then with no spacers."""
    found: dict[tuple[int, bool], list[list[list[int]]]] = {}
    for box in (n for n in range(size, 1, -1) if size % n == 0):
        offsets = [n + n // box for n in range(size)]  # with one spacer after each box
        span = offsets[-1] + 1
        firsts = range(max(0, filled[0] - span + 1), filled[0] + 1)
        for first, gap in product(firsts, [1, 2, 3, 0, *range(4, size)]):
            starts = range(first, filled[-1] + 1, span + gap)
            fits = starts[-1] + span <= length
            if fits and all((n - first) % starts.step in offsets for n in filled):
                way = [[start + offset for offset in offsets] for start in starts]
                if not any(
                    n > first and 0 < (n - first) % starts.step < span and n < starts[-1] + span
                    for n in barriers
                ):
                    ways = found.setdefault((len(way), box < size), [])
                    ways += [way] * (way not in ways)
    return found[min(found)] if found else []
