"""Cutting a block of rows into grids, without ever lending one grid's row to another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

from ...errors import ParseError
from ...geometry import SIZES
from ...text.alphabets import is_blank
from ..grid.cells import Found, Grid, checked, is_small_grid, own_size
from ..grid.puzzles import LOST_ZEROS, make_puzzle
from . import trimming
from .rows import BORDER, EMPTY_LINE, WIDEST_ROW, Row, split_at_gaps, split_tokens, truncated_words
from .sheets import Places, likely_sizes, placements, spaced_box
from .trimming import usual, usual_width
from .triples import grids_from_clues

_GRIDS_JUDGED = 20  # of each reading; the rest would add time and no certainty
_TIE_WARNING = "these rows can be cut into grids in two ways; took the one in which no clues clash"
_HEADER_WARNING = "this row counts up and clashes; if it is a header, the grid has lost a row"
_MARGIN_WARNING = (
    "an empty row or column may be in a grid or beside it; assumed that the grid starts as high, "
    "and as far left, as it can (write 0 in one of its cells to decide)"
)


def read_rows(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Found]:
    """The grids in a block of rows, and an error for each that is malformed.

    `stated` is the size that an option or a tag gives. `listed` is the size of the one-line
    puzzles around the block.
    """
    for is_clues, run in groupby(rows, lambda row: row.is_clues):
        if is_clues:
            yield from grids_from_clues(list(run), stated)
            continue
        frames = split_at_gaps(list(run), EMPTY_LINE, shortest=SIZES[0])
        placed = list(chain.from_iterable(map(trimming.placed_by_column, frames)))
        for alike in _same_width(placed):
            yield from _best(list(_readings(alike, stated, listed)))


def _same_width(rows: list[Row]) -> list[list[Row]]:
    """The rows, parted at the gaps where grids of another size begin."""
    groups: list[list[Row]] = []
    width = None
    for piece in split_at_gaps(rows, BORDER):
        own = usual_width(piece)
        # A lone row may be a header or a title, unless it could be a whole puzzle.
        is_telling = len(piece) > 1 or own in (16, 25) or own > WIDEST_ROW
        if not groups or (is_telling and width not in (None, own)):
            groups.append([])
        width = own if is_telling else width
        groups[-1] += piece
    return groups


def _readings(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Iterable[Found]]:
    """The ways to read rows of one width, the plainest first."""
    width, kept = usual_width(rows), trimming.trimmed(rows)
    if _may_be_list(rows, width, stated, listed):
        yield _one_a_row(rows, width, stated or listed)
    if not kept or (len(kept) != width and not trimming.filled_columns(kept)):
        return
    width = usual_width(kept)
    has_empty_cells = not all(all(row.cells) for row in kept)
    if has_empty_cells and all(row.is_sheet for row in kept):
        for size in [stated] if stated else likely_sizes(kept, width):
            ways = placements(trimming.filled_columns(kept) or [0], width, size)
            for way in ways[:size]:
                yield _tiled(kept, size, way, _MARGIN_WARNING if len(ways) > 1 else None)
    yield _tiled(kept, stated or width or 9, [])
    may_be_side_by_side = any(row.is_spaced or " " in row.text.strip() for row in kept)
    if may_be_side_by_side:
        for size in [stated] if stated else range(_least_size(kept), SIZES.stop):
            if size < width and width % size == 0:
                yield _tiled(kept, size, [list(range(n, n + size)) for n in range(0, width, size)])


def _least_size(rows: list[Row]) -> int:
    """The smallest size that has the digits of all cells but one, which may be a slip.

    Without this, a malformed 9x9 could be cut into smaller grids of which one happens to be sound.
    """
    digits = sorted(cell for row in rows for cell in row.cells if cell in ("5", "6", "7", "8", "9"))
    return int(digits[-2]) if len(digits) > 1 else SIZES[0]


def _may_be_list(rows: list[Row], width: int, stated: int | None, listed: int | None) -> bool:
    """Whether each row may be a puzzle of its own, whole or malformed."""
    filled = trimming.filled_columns(rows)
    if not filled or width == stated:
        return False
    is_too_few_for_grid = len(rows) < SIZES[0]
    is_mostly_margin = (filled[-1] - filled[0]) * 2 < width
    if is_mostly_margin and not is_too_few_for_grid:
        return False
    if width in (16, 25):  # small grids, or the rows of a large one: most rows' symbols decide
        with_clues = [row for row in rows if not all(map(is_blank, row.cells))]
        if not with_clues:
            return len(rows) % width > 0
        return sum(is_small_grid(row.cells) for row in with_clues) * 2 > len(with_clues)
    if width <= WIDEST_ROW:  # truncated lines of a list
        return is_too_few_for_grid and bool(stated or listed)
    has_many_symbols = len(set(rows[0].cells)) > 16  # more than a line of this width could have
    is_too_large_grid = len(rows) >= width != 81 and has_many_symbols
    return not is_too_large_grid


def _one_a_row(rows: list[Row], width: int, size: int | None) -> Iterator[Found]:
    warning, size = None, size or {16: 4, 25: 5}.get(width)
    if len(rows) == width <= WIDEST_ROW:
        warning = f"read as {width} small grids, by their digits (--size {width} reads them as one)"
    for row in rows:
        is_truncated = row.text.startswith("00") or "000" in row.text or truncated_words(row.text)
        is_puzzle = not row.is_uncertain or is_truncated or len(row.cells) in (16, 25, 81)
        if is_puzzle and any(row.cells):
            cells = row.cells if row.is_spaced else "".join(row.cells)
            own = 9 if len(cells) == 81 else size or own_size(cells)
            yield Grid(cells, own, lines=[row.line], warning=warning)


def _best(readings: list[Iterable[Found]]) -> Iterable[Found]:
    """The first reading, unless more of another's grids are whole, in symbols that suit them.

    Clashes only break a tie, and then with a warning, since `check` must still see a bad board.
    """
    if len(readings) < 2:
        return chain(*readings)
    best = list(readings[0])
    merit = _merit(best, is_lenient=True)
    for reading in readings[1:]:
        if merit.sound == 1:
            break
        rival = list(reading)
        rivals = _merit(rival)
        if rivals.fitting > merit.fitting and rivals.sound > 0:
            best, merit = rival, rivals
        elif rivals.sound == 1 and merit.sound < 0.5:  # a few bad boards are no reason to switch
            return [g._replace(warning=_TIE_WARNING) if isinstance(g, Grid) else g for g in rival]
    return best


class _Merit(NamedTuple):
    """How well one way of cutting the rows turns out."""

    fitting: float  # the share of a reading's grids whose symbols suit their size
    sound: float  # the share that also have no clash


def _merit(reading: list[Found], is_lenient: bool = False) -> _Merit:
    judged = reading[:_GRIDS_JUDGED]
    fitting = sound = 0
    for grid in judged:
        try:
            puzzle = make_puzzle(checked(grid))
        except ParseError:
            continue
        size, clues = puzzle.geometry.size, len(puzzle.cells) - puzzle.cells.count(0)
        reaches_upper_digits = 2 * max(puzzle.cells) > size
        is_too_sparse_to_tell = clues < 2 * size  # two clues a row
        if reaches_upper_digits or (is_lenient and is_too_sparse_to_tell):
            fitting += 1
            sound += not puzzle.conflicts()
    count = len(judged) or 1
    return _Merit(fitting / count, sound / count)


def _tiled(
    rows: list[Row], size: int, across: Places, warning: str | None = None
) -> Iterator[Found]:
    """The rows as grids of this size. For grids side by side, `across` has the columns of each."""
    if len(rows) == size == trimming.count_names(rows[0]) and _is_out_of_step(rows):
        warning = _HEADER_WARNING
    pieces: Iterable[list[Row] | ParseError] = _cut(rows, size)
    if len(rows) != size and not all(any(row.cells) for row in rows):
        pieces, is_sure = _cut_sheet(rows, size)
        warning = warning if is_sure else _MARGIN_WARNING
    width = usual_width(rows)
    for piece in pieces:
        if isinstance(piece, ParseError):
            yield piece
        elif not across or (width == len(across) * size and _misfit(piece, width)):
            yield _grid(piece, width if across else size, _drawn_box(piece), warning)
        else:
            for columns in across:
                part = trimming.with_columns(piece, columns)
                if len(across) == 1 or any(any(row.cells) for row in part):
                    box = spaced_box(columns) or (_drawn_box(part) if len(across) == 1 else None)
                    yield _grid(part, size, box, warning)


def _cut_sheet(rows: list[Row], size: int) -> tuple[Iterable[list[Row] | ParseError], bool]:
    """Each grid's rows, and whether the cut is sure: an empty row may be in a grid or beside it."""
    pieces: list[list[Row] | ParseError] = []
    is_sure = True
    within_grid = f"#(?: {{0,{size - 1}}}#)*"  # filled rows, less than a grid apart
    for part in split_at_gaps(rows, BORDER, shortest=size):  # no grid reaches over a title
        marks = "".join("#" if any(row.cells) else " " for row in part)
        for stretch in re.finditer(within_grid, marks):
            filled = [n for n in range(*stretch.span()) if marks[n] == "#"]
            if ways := placements(filled, len(part), size):
                pieces += [[part[n] for n in places] for places in ways[0]]
                joins = [marks[a[-1] : b[0] + 1] for a, b in pairwise(ways[0])]
                may_be_spacer = "# " in joins or " #" in joins  # an empty row where grids touch
                if len(ways) > 1 or may_be_spacer:
                    is_sure = False
            else:
                inside = part[slice(*stretch.span())]
                empty = {row.line for row in inside if not any(row.cells)}
                pieces += _cut(trimming.without(inside, empty), size)
    return pieces, is_sure


def _cut(rows: list[Row], size: int) -> Iterator[list[Row] | ParseError]:
    """Each grid's rows. The widest gaps are tried first, as narrow ones may only part bands."""
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == size or (not widest and len(rows) % size == 0):
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
    elif not widest:
        yield _wrong_height(rows, size)
    else:
        for is_whole, pieces in groupby(
            split_at_gaps(rows, widest), lambda piece: len(piece) >= size
        ):
            if is_whole:
                yield from chain.from_iterable(_cut(piece, size) for piece in pieces)
            else:
                for grid in _joined_bands(list(pieces), size):
                    yield grid if len(grid) == size else _wrong_height(grid, size)


def _joined_bands(pieces: list[list[Row]], size: int) -> list[list[Row]]:
    """Pieces that are shorter than a grid, joined if they are its bands, and else as they are."""
    height = usual(map(len, pieces))
    has_band_height = height < size and size % height == 0
    has_inner_gaps = any(row.gap for piece in pieces for row in piece[1:])
    if has_inner_gaps or not has_band_height:
        return pieces
    rows = list(chain(*pieces))
    if len(rows) % size or any(len(piece) % height for piece in pieces):
        count = len(pieces) if len(pieces) % (size // height) else size // height
        return [list(chain(*pieces[n : n + count])) for n in range(0, len(pieces), count)]
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _wrong_height(rows: list[Row], size: int) -> ParseError:
    first, last, count = rows[0].line, rows[-1].line, len(rows)
    if size > SIZES[-1]:
        cause = f"rows of {size} cells are too wide; sizes run from 4x4 to 25x25"
    elif count == 1:
        cause = f"{len(rows[0].cells)} cells are not a puzzle, and no more rows follow"
    elif count < size * 3 // 2:  # nearer to one grid than to two
        cause = f"the grid on lines {first}-{last} has {count} rows, expected {size}"
    else:
        cause = f"lines {first}-{last} hold {count} rows, which do not part into grids of {size}"
        cause += "; cannot tell which grid lost or gained a row"
    return ParseError(cause, None, first)


def _misfit(rows: list[Row], width: int) -> ParseError | None:
    """An error for the first row of another width, if there is one."""
    for number, row in enumerate(rows, 1):
        if len(row.cells) != width:
            cause = f"row {number} of this grid has {len(row.cells)} cells, expected {width}"
            integer = f"0|[1-9][0-9]{{,{width - 1}}}"
            if all(re.fullmatch(integer, other.text.strip()) for other in rows):
                cause += f"; {LOST_ZEROS}"
            return ParseError(cause, None, row.line)
    return None


def _grid(rows: list[Row], width: int, box: tuple[int, int] | None, warning: str | None) -> Found:
    cells = [cell or "." for row in rows for cell in row.cells]
    written = cells if any(row.is_spaced for row in rows) else "".join(cells)
    lines = [row.line for row in rows]
    return _misfit(rows, width) or Grid(
        written, len(rows), lines=lines, warning=warning, drawn_box=box
    )


def _drawn_box(rows: list[Row]) -> tuple[int, int] | None:
    """The shape of box that a grid's bars or spaces, or else its borders, show."""
    size, first = len(rows), rows[0]
    if size == 9:
        return None  # it has one shape only
    parts = list(filter(None, first.segments()))
    if len(parts) == 1 and not first.is_spaced:
        parts = split_tokens(first.text)
    elif len(parts) == 1 and size <= 9 and not re.search("[,;\t]", first.text):
        parts = re.split("  +", first.text.strip())  # larger grids align their numbers so
    bands = 1 + sum(row.gap > 0 for row in rows[1:])
    # A box is as many rows high as there are boxes side by side.
    for height in len(parts), size // bands if size % bands == 0 else 0:
        if 1 < height < size and size % height == 0:
            return height, size // height
    return None


def where_to_cut(rows: list[Row]) -> tuple[int, ParseError | None]:
    """Where to end a block that is too long to hold, and an error if its grids have lost a row."""
    width = len(rows[0].cells) or 9
    places = range(len(rows) - 1, len(rows) // 2, -1)
    end = max(places, key=lambda n: (rows[n].gap, n % width == 0))
    are_rows = width < SIZES[0] ** 2  # a wider one may be a whole puzzle
    if are_rows and not rows[end].gap and _is_out_of_step(rows[:end]):
        cause = f"the rows up to line {rows[end].line} are out of step; a grid lost a row"
        return end, ParseError(cause)
    return end, None


def _is_out_of_step(rows: list[Row]) -> bool:
    """Whether the last grid repeats digits in its columns, as one made of two grids' rows does."""
    columns = zip(*(row.cells for row in islice(reversed(rows), usual_width(rows))), strict=False)
    clues = [[cell for cell in column if not is_blank(cell)] for column in columns]
    return any(len(set(column)) < len(column) for column in clues)
