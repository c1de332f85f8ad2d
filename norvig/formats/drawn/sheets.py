"""Where the grids lie in a spreadsheet, whose empty cells are blanks, margins or spacers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ...geometry import SIZES, SYMBOLS
from ..grid.cells import USUAL_SIZES
from .rows import Row

Places = list[list[int]]  # the rows, or the columns, of each grid


def likely_sizes(rows: list[Row], width: int) -> list[int]:
    """The sizes that a sheet's grids may have, the likeliest first.

    The highest symbol tells most, but nine rows of nine are a 9x9 however sparse they are.
    """
    symbols = {cell.upper() for row in rows for cell in row.cells}
    highest = max((n for n in SIZES if {str(n), SYMBOLS[n - 1]} & symbols), default=9)
    common = next(size for size in USUAL_SIZES if size >= highest)
    sizes = [common, max(common, 9), highest if highest > 9 else 9]
    if width == 9 == len(rows) or highest <= width < common:
        sizes.insert(0, width)
    return list(dict.fromkeys(sizes))


def placements(filled: list[int], length: int, size: int) -> list[Places]:
    """The simplest ways to lay evenly spaced grids over the filled rows, or columns, of a sheet.

    The simplest have the fewest grids, and then no spacers between boxes. The earliest is first.
    """
    if length == size:
        return [[list(range(size))]]
    found: dict[tuple[int, bool], list[Places]] = {}
    for box in (n for n in range(size, 1, -1) if size % n == 0):
        for way in _evenly_spaced(filled, length, size, box):
            has_spacers = box < size
            ways = found.setdefault((len(way), has_spacers), [])
            if way not in ways:
                ways.append(way)
    return found[min(found)] if found else []


def _evenly_spaced(filled: list[int], length: int, size: int, box: int) -> Iterator[Places]:
    """Each way to cover the filled places with grids that have a spacer after each `box` places."""
    offsets = [n + n // box for n in range(size)]
    span = offsets[-1] + 1
    firsts = range(max(0, filled[0] - span + 1), filled[0] + 1)
    gaps = [1, 2, 3, 0, *range(4, size)]  # between grids, the usual ones first
    for first, gap in product(firsts, gaps):
        starts = range(first, filled[-1] + 1, span + gap)
        is_inside = starts[-1] + span <= length
        if is_inside and all((n - first) % starts.step in offsets for n in filled):
            yield [[start + offset for offset in offsets] for start in starts]


def spaced_box(columns: Sequence[int]) -> tuple[int, int] | None:
    """The shape of box that the spacers between a sheet's columns show."""
    width = next((n for n, column in enumerate(columns) if column - columns[0] > n), None)
    return (len(columns) // width, width) if width else None
