"""The minlex form: of all a puzzle's equivalents, the one whose 81 cells make the smallest string.

A blank is below every digit. The form is built a row at a time, keeping only the layouts that tie
for the smallest rows so far. minlex/ has a faster search in C, with the same results.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, permutations, product
from typing import NamedTuple

from ..formats import PuzzleLike, parse
from ..geometry import Geometry
from ..puzzle import FROM_TEXT, TO_TEXT, Puzzle
from ..records.chunk import Chunk, gather
from ..runtime.parallel import Pool, map_step
from .moving import move_rows
from .symmetry import Symmetry, box_of, refusal

try:
    from . import _minlex
except ImportError:  # there was no compiler
    IS_BUILT = False
else:
    IS_BUILT = True

_DIGITS = b"123456789"

Row = bytes
Band = tuple[Row, ...]


class Layout(NamedTuple):
    """A state of the search: what is left to place of a grid whose columns are in some order.

    The remaining rows are sorted, so that equivalent layouts merge in a set. An empty grid then
    takes no longer than any other.
    """

    band: Band  # the rows that are left of the band being placed
    other_bands: tuple[Band, ...]
    names: bytes  # a blank, then the digits met so far: the first becomes 1, the next 2...


def canonical(puzzle: PuzzleLike, *, geometry: Geometry | None = None) -> Puzzle:
    """The minlex form of a classic grid. Two puzzles are equivalent if their forms are equal.

    A field that is a grid of the puzzle, as an answer is, moves with it.
    """
    [chunk] = gather([parse(puzzle, geometry=geometry)])
    return canonical_step(chunk).puzzle(0)


def canonical_chunks(chunks: Iterable[Chunk], executor: Pool) -> Iterator[Chunk]:
    return map_step(canonical_step, chunks, executor, suits_threads=lambda _: IS_BUILT)


def canonical_step(chunk: Chunk) -> Chunk:
    """The chunk with each puzzle in its canonical form, and its fields moved to match."""
    if not chunk.fields:  # then nothing needs to know how the form was reached
        return chunk.replace(cells=minlex_lines(chunk), originals=None)
    _check_is_classic(chunk)
    lines = chunk.cells.split()
    if IS_BUILT:
        block = _minlex.layouts(chunk.cells)
        orders = [block[start : start + 81] for start in range(0, len(block), 81)]
    else:
        orders = [_order_of(line.translate(FROM_TEXT)) for line in lines]
    return move_rows(chunk, list(map(_with_names, orders, lines)))


def minlex_lines(chunk: Chunk) -> bytes:
    """The canonical form of each row's puzzle, as a block of lines."""
    _check_is_classic(chunk)
    if IS_BUILT:
        return _minlex.minlex(chunk.cells)
    return b"".join(minlex(puzzle.cells)[0].translate(TO_TEXT) + b"\n" for puzzle in chunk)


def minlex(cells: bytes) -> tuple[bytes, bytes]:
    """The smallest equivalent of 81 cells from 0 to 9, and the order of its columns."""
    form, layouts = b"", {_layout(cells, order): order for order in _column_orders()}
    for _ in range(9):
        steps = [(*step, order) for layout, order in layouts.items() for step in _next_rows(layout)]
        smallest = min(row for row, _, _ in steps)
        layouts = {layout: order for row, layout, order in steps if row == smallest}
        form += smallest
    return form, min(layouts.values())


def _column_orders() -> Iterator[bytes]:
    """The 1,296 orders of the columns, and as many with the grid turned, as orders of squares."""
    for lines in _line_orders():
        yield bytes(9 * row + column for row in range(9) for column in lines)
        yield bytes(9 * row + column for column in range(9) for row in lines)


def _line_orders() -> Iterator[tuple[int, ...]]:
    for groups in permutations([(0, 1, 2), (3, 4, 5), (6, 7, 8)]):
        for order in product(*map(permutations, groups)):
            yield tuple(chain(*order))


def _layout(cells: bytes, order: bytes) -> Layout:
    grid = order.translate(cells.ljust(256))
    rows = [grid[start : start + 9] for start in range(0, 81, 9)]
    bands = (tuple(sorted(rows[top : top + 3])) for top in (0, 3, 6))
    return Layout((), tuple(sorted(bands)), b"\0")


def _next_rows(layout: Layout) -> Iterator[tuple[Row, Layout]]:
    """Each row that may come next, with its digits renamed, and the layout that it leaves."""
    bands = layout.other_bands
    starts = [(band, bands[:n] + bands[n + 1 :]) for n, band in enumerate(bands)]
    for band, others in [(layout.band, bands)] if layout.band else starts:
        for n, row in enumerate(band):
            names = bytes(dict.fromkeys(layout.names + row))
            yield bytes(map(names.index, row)), Layout(band[:n] + band[n + 1 :], others, names)


def _order_of(cells: bytes) -> bytes:
    """The order of the squares that gives the form: that of its columns, then one of the rows."""
    form, columns = minlex(cells)
    orders = (b"".join([columns[9 * n : 9 * n + 9] for n in rows]) for rows in _line_orders())
    return next(order for order in orders if _renamed(order.translate(cells.ljust(256))) == form)


def _renamed(cells: bytes) -> bytes:
    """The cells with their digits numbered in the order that they first appear."""
    names = bytes(dict.fromkeys(b"\0" + cells))
    return bytes(map(names.index, cells))


def _with_names(order: bytes, line: bytes) -> Symmetry:
    """The symmetry with this order of squares that renames the digits as they first appear."""
    digits = order.translate(line.ljust(256)).translate(None, b".0") + _DIGITS
    return order, bytes.maketrans(bytes(dict.fromkeys(digits)), _DIGITS)


def _check_is_classic(chunk: Chunk) -> None:
    action = "find the canonical form of"
    if box_of(chunk, action) != (3, 3):
        raise refusal(chunk, action, "only the classic 9x9 has one here")
