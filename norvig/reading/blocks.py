"""Cutting a block of rows into grids, without ever lending one grid's row to another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ..alphabets import is_blank
from ..errors import ParseError
from . import margins, sheets
from .drafts import Draft
from .hints import Hints
from .lines import fits_small_grid, is_stump, own_size
from .rows import EMPTY_LINE, Row


class Doubt(NamedTuple):
    """Something assumed, which becomes a `Notice` the first time it comes up in a file."""

    cause: str
    line: int


Found = Draft | ParseError | Doubt


def read_block(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Found]:
    """`stated` is the size that an option or tag gives; `listed`, that of the list around them."""
    pieces = _split(rows, gap=EMPTY_LINE, shortest=4)
    rows = [row for piece in pieces for row in margins.place_by_column(piece)]
    for alike in _same_width(_split(rows, gap=1)):
        yield from _read_alike(alike, stated, listed)


def part_early(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Where to part a block that is too long to hold: between grids, at a wide gap if any."""
    size = margins.usual_width(rows) or 9
    last = range(len(rows) - 1, len(rows) // 2, -1)
    cut = max(last, key=lambda n: (rows[n].gap, n % size == 0))
    return rows[:cut], rows[cut:]


def is_out_of_step(rows: list[Row]) -> bool:
    """Whether the last grid repeats digits in its columns, as one made of two grids' rows does."""
    columns = zip(*(row.cells for row in rows[-(margins.usual_width(rows) or 9) :]), strict=False)
    clues = [[cell for cell in column if not is_blank(cell)] for column in columns]
    return any(len(set(column)) < len(column) for column in clues)


def _same_width(pieces: list[list[Row]]) -> list[list[Row]]:
    """Join the pieces again, except where grids of another size begin."""
    groups: list[list[Row]] = []
    width = None
    for piece in pieces:
        own = margins.usual_width(piece)
        telling = len(piece) > 1 or own in (16, 25)
        if not groups or (telling and width not in (None, own)):
            groups.append([])
        width = own if telling else width
        groups[-1] += piece
    return groups


def _split(rows: list[Row], gap: int, shortest: int = 1) -> list[list[Row]]:
    """The rows, parted at each gap that wide or wider."""
    pieces: list[list[Row]] = []
    for row in rows:
        if not pieces or (row.gap >= gap and len(pieces[-1]) >= shortest):
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def _read_alike(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Found]:
    width = margins.usual_width(rows)
    if stated != width and _are_small_grids(rows, width):
        yield from _small_grids(rows, stated or listed)
    elif width > 25 and len(rows) >= width:
        yield Draft([], width, [rows[0].line])
    elif (listed or stated or width > 26) and len(rows) < 4 and width != stated:
        yield from _broken_lines(rows, stated or listed)
    elif rows := _without_noise(sheets.without_padding(margins.without_labels(rows), stated)):
        size = stated or margins.usual_width(rows) or 9
        if len(rows) == size and margins.is_header(rows[0], size) and is_out_of_step(rows):
            cause = "this row counts up and clashes; if it is a header, the grid has lost a row"
            yield Doubt(cause, rows[0].line)
        if all(row.sheet for row in rows):
            yield from _cut_sheet(rows, size)
        else:
            yield from _cut(rows, size)


def _are_small_grids(rows: list[Row], width: int) -> bool:
    """Lines of 16 are 4x4 puzzles or the rows of a 16x16. Their symbols decide."""
    with_clues = [row for row in rows if not all(map(is_blank, row.cells))]
    if width not in (16, 25) or not with_clues:
        return width in (16, 25) and len(rows) % width > 0 and rows[0].cells[:1] in (["."], ["0"])
    return sum(fits_small_grid(row.cells) for row in with_clues) * 2 > len(with_clues)


def _small_grids(rows: list[Row], size: int | None) -> Iterator[Found]:
    width = margins.usual_width(rows)
    size = size or round(width**0.5)
    if len(rows) == width:
        cause = f"read as {width} grids of {size}x{size}, as no digit is above {size}"
        yield Doubt(f"{cause} (--size {width} reads them as one grid)", rows[0].line)
    for row in rows:
        if len(row.cells) == width or not row.doubtful:
            yield Draft(row.cells, size, [row.line])


def _broken_lines(rows: list[Row], size: int | None) -> Iterator[Found]:
    """A few stray rows in a list are puzzles that were cut short."""
    for row in rows:
        cells = "".join(row.cells)
        stump = "00" in cells if cells.isdigit() else is_stump(row.text.strip())
        if any(row.cells) and (not row.doubtful or stump):
            yield Draft(row.cells, size or own_size(row.cells), [row.line])


def _without_noise(rows: list[Row]) -> list[Row]:
    """Drop titles and rules that only looked like rows. They still part the rows around them."""
    width = margins.usual_width(rows) or 1
    used = {cell for row in rows if not row.doubtful for cell in row.cells}
    lettered = sum(map(str.isalpha, used)) > 1

    def is_noise(row: Row) -> bool:
        if not row.doubtful:
            return False
        word = "".join(row.cells).isalpha() and not lettered and len(rows) % width > 0
        rule = len(set(row.cells)) == 1 and row.cells[0] in "-_*" and row.cells[0] not in used
        return len(row.cells) != width or (bool(used) and (word or rule))

    # One that is a cell short or long, and is needed to make up whole grids, is a damaged row.
    noise = {row.line for row in rows if is_noise(row)}
    near = {row.line for row in rows if abs(len(row.cells) - width) == 1} & noise
    if (len(rows) - len(noise) + len(near)) % width == 0:
        noise -= near
    kept = margins.as_gaps(rows, noise)
    mere_words = all(row.doubtful or not any(row.cells) for row in kept)
    return [] if mere_words and len(kept) < max(3, width - 1) else kept


def _cut(rows: list[Row], size: int) -> Iterator[Found]:
    """Part the rows at their widest gaps first, since narrower ones may only be between bands."""
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == size or not widest:
        yield from _cut_evenly(rows, size)
        return
    for whole, group in groupby(_split(rows, widest), key=lambda piece: len(piece) >= size):
        pieces = list(group)
        for piece in pieces if whole else _join_bands(pieces, size):
            yield from _cut(piece, size) if whole else _cut_evenly(piece, size, exactly=True)


def _join_bands(pieces: list[list[Row]], size: int) -> list[list[Row]]:
    """Pieces shorter than a grid are its bands, if they add up, or else damaged grids."""
    height = margins.usual(map(len, pieces))
    if height * 2 > size or size % height or any(row.gap for p in pieces for row in p[1:]):
        return pieces
    if not any(len(piece) % height for piece in pieces):  # where grids abut, two bands are one
        pieces = [piece[n : n + height] for piece in pieces for n in range(0, len(piece), height)]
    count = len(pieces) if len(pieces) % (size // height) else size // height
    return [sum(pieces[start : start + count], []) for start in range(0, len(pieces), count)]


def _cut_evenly(rows: list[Row], size: int, exactly: bool = False) -> Iterator[Found]:
    first, last, count = rows[0].line, rows[-1].line, len(rows)
    if count == size or (count % size == 0 and not exactly):
        yield from (_grid(rows[start : start + size]) for start in range(0, count, size))
    elif count == 1:
        cause = f"{len(rows[0].cells)} cells are not a puzzle, and no more rows follow"
        yield ParseError(cause, None, first)
    elif count < size * 3 // 2:
        cause = f"the grid on lines {first}-{last} has {count} rows, expected {size}"
        yield ParseError(cause, None, first)
    else:
        cause = f"lines {first}-{last} hold {count} rows, which do not part into grids of {size}"
        yield ParseError(f"{cause}; cannot tell which grid lost or gained a row", None, first)


def _cut_sheet(rows: list[Row], size: int) -> Iterator[Found]:
    """In a spreadsheet, an empty row may be part of a grid or the space between two."""
    empty = {row.line for row in rows if not any(row.cells)}
    layouts = sheets.layouts(rows, size) if empty else []
    if not layouts:
        yield from _cut(margins.as_gaps(rows, empty) or rows, size)
        return
    starts = layouts[0]
    joins = [b for a, b in pairwise(starts) if b == a + size and not rows[b].gap]
    doubtful = [b for b in joins if {rows[b - 1].line, rows[b].line} & empty]
    if doubtful or len(layouts) > 1:
        cause = "an empty row may be in a grid or beside it; assumed that a grid starts here"
        line = rows[(doubtful or starts)[0]].line
        yield Doubt(f"{cause} (write 0 in one of its cells to decide)", line)
    yield from (_grid(rows[start : start + size]) for start in starts)


def _grid(rows: list[Row]) -> Found:
    size = len(rows)
    for number, row in enumerate(rows, 1):
        if len(row.cells) != size:
            cause = f"row {number} of this grid has {len(row.cells)} cells, expected {size}"
            return ParseError(cause, None, row.line)
    cells = [cell for row in rows for cell in row.cells]
    hints = Hints(box=margins.drawn_box(rows) if size != 9 else None)
    spaced = any(row.spaced for row in rows)
    return Draft(cells if spaced else "".join(cells), size, [row.line for row in rows], hints)
