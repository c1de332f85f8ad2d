"""The minlex form: of all a puzzle's disguises, the one whose 81 cells make the smallest string.

A blank is below every digit. The form is built a row at a time, keeping only the layouts that tie
for the smallest rows so far. minlex/ has a faster search in C, with the same results.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, permutations, product
from typing import NamedTuple

from ..batch import Batch
from ..geometry import Geometry
from ..puzzle import Puzzle
from ..reading import PuzzleLike, parse
from ..running.ordered import Pool, in_order
from .symmetry import box_of, refusal

try:
    from ._minlex import minlex as _minlex_in_c
except ImportError:
    _minlex_in_c = None  # type: ignore[assignment]

Row = bytes
Band = tuple[Row, ...]


class Layout(NamedTuple):
    """An order of the columns, with some rows placed. The remaining rows are sorted, so that
    equivalent layouts merge in a set, and an empty grid takes no longer than any other.
    """

    band: Band  # the rows that are left of the band being placed
    other_bands: tuple[Band, ...]
    names: bytes  # a blank, then the digits met so far: the first becomes 1, the next 2...


def canonical(puzzle: PuzzleLike, *, geometry: Geometry | None = None) -> Puzzle:
    """The minlex form of a classic grid. Two are the same in disguise if their forms are equal."""
    batch = Batch.of([parse(puzzle, geometry=geometry)])
    return _with_forms(batch, minlex_lines(batch)).puzzle(0)


def canonical_all(batches: Iterable[Batch], executor: Pool) -> Iterator[Batch]:
    """The same for each puzzle. A batch with no puzzles is passed on as it is."""
    in_c = _minlex_in_c is not None
    for batch, lines in in_order(minlex_lines, batches, executor, in_c=lambda _: in_c):
        yield _with_forms(batch, lines) if batch else batch


def minlex_lines(batch: Batch) -> bytes:
    """A line for the form of each puzzle."""
    lines = batch.lines or b"".join(map(_classic_line, batch))
    if _minlex_in_c is not None:
        return _minlex_in_c(lines)
    forms = (Puzzle(minlex(Puzzle.from_text(line).cells)) for line in lines.splitlines())
    return b"".join(form.text() + b"\n" for form in forms)


def minlex(cells: bytes) -> bytes:
    """The smallest disguise of 81 cells, each from 0 to 9."""
    form, layouts = b"", set(_column_orders(cells))
    for _ in range(9):
        extended = [step for layout in layouts for step in _next_rows(layout)]
        smallest = min(row for row, _ in extended)
        layouts = {layout for row, layout in extended if row == smallest}
        form += smallest
    return form


def _column_orders(cells: bytes) -> Iterator[Layout]:
    """The 1,296 orders of the columns, and as many again with the grid turned."""
    rows = [cells[start : start + 9] for start in range(0, 81, 9)]
    columns = [cells[start::9] for start in range(9)]
    for lines in (columns, rows):
        for stacks in permutations([lines[:3], lines[3:6], lines[6:]]):
            for order in product(*map(permutations, stacks)):
                grid = b"".join(chain(*order))
                bands = (sorted(grid[row::9] for row in range(top, top + 3)) for top in (0, 3, 6))
                yield Layout((), tuple(sorted(map(tuple, bands))), b"\0")


def _next_rows(layout: Layout) -> Iterator[tuple[Row, Layout]]:
    """Each row that may come next, with its digits renamed, and the layout that it leaves."""
    bands = layout.other_bands
    starts = [(band, bands[:n] + bands[n + 1 :]) for n, band in enumerate(bands)]
    for band, others in [(layout.band, bands)] if layout.band else starts:
        for n, row in enumerate(band):
            names = bytes(dict.fromkeys(layout.names + row))
            yield bytes(map(names.index, row)), Layout(band[:n] + band[n + 1 :], others, names)


def _classic_line(puzzle: Puzzle) -> bytes:
    action = "find the canonical form of"
    if box_of(puzzle, action) != (3, 3):
        raise refusal(puzzle, action, "only the classic 9x9 has one here")
    return puzzle.text() + b"\n"


def _with_forms(batch: Batch, lines: bytes) -> Batch:
    """The batch's puzzles in these forms, each with its source and its fields."""
    if batch.name is not None:  # it is lines from a file, and needs no object for each puzzle
        return Batch(lines, batch.name, batch.numbers, batch.records)
    pairs = zip(batch, Batch(lines), strict=True)
    return Batch.of([puzzle.with_cells(form.cells) for puzzle, form in pairs])
