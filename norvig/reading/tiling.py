"""Tile: cutting a block of rows into grids, without ever lending one grid's row to another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from ..alphabets import is_blank
from ..errors import ParseError
from ..geometry import SIZES
from . import sheets, trimming
from .batch import Record
from .choosing import choose
from .drafts import Doubt, Draft, Found
from .hints import Hints
from .lines import fits_small_grid, is_stump, own_size
from .rows import EMPTY_LINE, RULE, WIDEST_ROW, Row
from .trimming import as_gaps, usual, usual_width

Reading = Iterable[Found]  # one way to read some rows
Piece = list[Row] | ParseError | Doubt  # the rows of a grid, or what is wrong with them


def read_rows(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Found]:
    """`stated` is the size that an option or tag gives; `listed`, that of the list around them."""
    pieces = _split(rows, gap=EMPTY_LINE, shortest=4)
    rows = [row for piece in pieces for row in trimming.place_by_column(piece)]
    for alike in _same_width(_split(rows, gap=RULE)):
        yield from choose(_readings(alike, stated, listed))


def is_drawing(rows: list[Row], stated: int | None) -> bool:
    """Whether these wide rows are grids side by side or in a margin, and not a puzzle each."""
    filled = trimming.filled_columns(rows)
    if rows[0].sheet and (filled[-1] - filled[0]) * 2 < usual_width(rows) and len(rows) > 9:
        return True  # though the sample may end in the middle of a grid
    return any(isinstance(f, Draft) and len(f.lines) > 1 for f in read_rows(rows, stated, None))


def is_out_of_step(rows: list[Row]) -> bool:
    """Whether the last grid repeats digits in its columns, as one made of two grids' rows does."""
    columns = zip(*(row.cells for row in rows[-(usual_width(rows) or 9) :]), strict=False)
    clues = [[cell for cell in column if not is_blank(cell)] for column in columns]
    return any(len(set(column)) < len(column) for column in clues)


def _readings(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Reading]:
    """The ways to read rows of one width, the plainest first."""
    width = usual_width(rows)
    if rows[0].sheet and len(rows) != width and not any(any(row.cells) for row in rows):
        return
    kept = trimming.trimmed(rows)
    if not sheets.is_mostly_margin(rows):
        is_padded = kept and rows[0].sheet and not kept[0].sheet and usual_width(kept) < width
        if stated != width and not is_padded and _are_small_grids(rows, width):
            yield _small_grids(rows, stated or listed)
        elif len(rows) >= width > SIZES[-1] and width != 81:
            yield [Draft([], width, [rows[0].line])]  # too large, and `make_puzzle` says so
        elif width > WIDEST_ROW or ((listed or stated) and len(rows) < 4 and width != stated):
            yield _stray_lines(rows, stated or listed)
    if not kept:
        return
    width = usual_width(kept)
    for columns in sheets.column_layouts(kept, stated):
        yield _tiled(kept, columns.grids, len(columns.grids[0]), columns.doubt)
    yield _tiled(kept, [], stated or width or 9)
    for size in SIZES if any(row.is_parted() for row in kept) else []:
        if size < width and width % size == 0 and stated in (None, size):
            yield _tiled(kept, [range(n, n + size) for n in range(0, width, size)], size)


def _same_width(pieces: list[list[Row]]) -> list[list[Row]]:
    """Join the pieces again, except where grids of another size begin."""
    groups: list[list[Row]] = []
    width = None
    for piece in pieces:
        own = usual_width(piece)
        is_telling = len(piece) > 1 or own in (16, 25)  # a lone row may be a header or a title
        if not groups or (is_telling and width not in (None, own)):
            groups.append([])
        width = own if is_telling else width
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


def _are_small_grids(rows: list[Row], width: int) -> bool:
    """Lines of 16 are 4x4 puzzles or the rows of a 16x16. Their symbols decide."""
    with_clues = [row for row in rows if not all(map(is_blank, row.cells))]
    if width not in (16, 25) or not with_clues:
        return width in (16, 25) and len(rows) % width > 0 and rows[0].cells[:1] in (["."], ["0"])
    return sum(fits_small_grid(row.cells) for row in with_clues) * 2 > len(with_clues)


def _small_grids(rows: list[Row], size: int | None) -> Reading:
    width = usual_width(rows)
    size = size or round(width**0.5)
    if len(rows) == width:
        cause = f"read as {width} grids of {size}x{size}, as no digit is above {size}"
        yield Doubt(f"{cause} (--size {width} reads them as one grid)", rows[0].line)
    for row in rows:
        if len(row.cells) == width or not row.doubtful:
            yield Draft(row.cells, size, [row.line])


def _stray_lines(rows: list[Row], size: int | None) -> Reading:
    """Each row as a puzzle. In a list, a few short ones are puzzles that were cut short."""
    for row in rows:
        cells = "".join(row.cells)
        is_cut = "00" in cells if cells.isdigit() else is_stump(row.text.strip())
        if any(row.cells) and (not row.doubtful or is_cut):
            yield Draft(row.cells, size or own_size(row.cells), [row.line])


def _tiled(rows: list[Row], across: Sequence[Sequence[int]], size: int, doubt: str = "") -> Reading:
    """Grids of this size. `across` has the columns of each grid, unless a row is just one's."""
    if len(rows) == size == trimming.is_header(rows[0]) and is_out_of_step(rows):
        doubt = "this row counts up and clashes; if it is a header, the grid has lost a row"
    yield from [Doubt(doubt, rows[0].line)] if doubt else []
    width = usual_width(rows) if across else size
    has_margin, has_clues = 0 < len(across) * size < width, any(any(row.cells) for row in rows)
    for piece in _cut_sheet(rows, size) if all(row.sheet for row in rows) else _cut(rows, size):
        if not isinstance(piece, list):
            yield piece
        elif not across or not (has_margin or all(len(row.cells) == width for row in piece)):
            yield _grid(piece, width)
        else:
            for columns in across:
                part = trimming.with_columns(piece, columns)
                if any(any(row.cells) for row in part) or not has_clues:
                    yield _beside(_grid(part, size), columns, len(across))


def _cut(rows: list[Row], size: int) -> Iterator[Piece]:
    """Part the rows at their widest gaps first, since narrower ones may only be between bands."""
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == size or not widest:
        yield from _cut_evenly(rows, size)
        return
    for is_whole, group in groupby(_split(rows, widest), key=lambda piece: len(piece) >= size):
        pieces = list(group)
        for piece in pieces if is_whole else _join_bands(pieces, size):
            yield from _cut(piece, size) if is_whole else _cut_evenly(piece, size, exactly=True)


def _join_bands(pieces: list[list[Row]], size: int) -> list[list[Row]]:
    """Pieces shorter than a grid are its bands, if they add up, or else damaged grids."""
    height = usual(map(len, pieces))
    if height * 2 > size or size % height or any(row.gap for p in pieces for row in p[1:]):
        return pieces
    if not any(len(piece) % height for piece in pieces):  # where grids abut, two bands are one
        pieces = [piece[n : n + height] for piece in pieces for n in range(0, len(piece), height)]
    count = len(pieces) if len(pieces) % (size // height) else size // height
    return [list(chain(*pieces[start : start + count])) for start in range(0, len(pieces), count)]


def _cut_evenly(rows: list[Row], size: int, exactly: bool = False) -> Iterator[Piece]:
    first, last, count = rows[0].line, rows[-1].line, len(rows)
    if count == size or (count % size == 0 and not exactly):
        yield from (rows[start : start + size] for start in range(0, count, size))
        return
    if count == 1:
        cause = f"{len(rows[0].cells)} cells are not a puzzle, and no more rows follow"
    elif count < size * 3 // 2:
        cause = f"the grid on lines {first}-{last} has {count} rows, expected {size}"
    else:
        cause = f"lines {first}-{last} hold {count} rows, which do not part into grids of {size}"
        cause += "; cannot tell which grid lost or gained a row"
    yield ParseError(cause, None, first)


def _cut_sheet(rows: list[Row], size: int) -> Iterator[Piece]:
    """In a spreadsheet, an empty row may be part of a grid or the space between two."""
    empty = {row.line for row in rows if not any(row.cells)}
    if len(rows) == size:
        yield rows
    elif empty and (layout := sheets.row_layout(rows, size)):
        yield from [Doubt(layout.doubt, rows[layout.doubted].line)] if layout.doubt else []
        yield from ([rows[n] for n in grid] for grid in layout.grids)
    else:
        yield from _cut(as_gaps(rows, empty) or rows, size)


def _grid(rows: list[Row], width: int) -> Found:
    for number, row in enumerate(rows, 1):
        if len(row.cells) != width:
            cause = f"row {number} of this grid has {len(row.cells)} cells, expected {width}"
            return ParseError(cause, None, row.line)
    cells, size = [cell for row in rows for cell in row.cells], len(rows)
    hints = Hints(box=trimming.drawn_box(rows) if size != 9 else None)
    is_spaced = any(row.spaced for row in rows)
    return Draft(cells if is_spaced else "".join(cells), size, [row.line for row in rows], hints)


def _beside(grid: Found, columns: Sequence[int], count: int) -> Found:
    """One of `count` grids side by side. Spacers between its columns show its boxes."""
    if not isinstance(grid, Draft):
        return grid
    width = next((n for n, column in enumerate(columns) if column - columns[0] > n), None)
    box = (grid.size // width, width) if width else grid.hints.box if count == 1 else None
    return grid._replace(hints=Hints(box=box), record=Record() if count > 1 else None)
