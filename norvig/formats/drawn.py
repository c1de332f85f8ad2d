"""Cutting a block of rows into grids, without ever lending one grid's row to another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice, pairwise, product

from ..alphabets import is_blank
from ..errors import ParseError
from ..geometry import SIZES, SYMBOLS
from . import trimming
from .cells import LOST_ZEROS, make_puzzle
from .clues import from_clues
from .grids import USUAL_SIZES, Found, Grid, is_small_grid, own_size
from .lines import truncated_words
from .rows import BORDER, EMPTY_LINE, WIDEST_ROW, Row, split_tokens
from .trimming import usual, usual_width

Places = list[list[int]]  # the rows, or the columns, of each grid

_GRIDS_JUDGED = 20  # of each reading; the rest would add time and no certainty
_TIE_WARNING = "these rows can be cut into grids in two ways; took the one in which no clues clash"
_HEADER_WARNING = "this row counts up and clashes; if it is a header, the grid has lost a row"
_MARGIN_WARNING = (
    "an empty row or column may be in a grid or beside it; assumed that the grid starts as high, "
    "and as far left, as it can (write 0 in one of its cells to decide)"
)


def read_rows(rows: list[Row], stated: int | None, listed: int | None) -> Iterator[Found]:
    """`stated` is the size that an option or tag gives; `listed`, that of the list around them."""
    for is_clues, run in groupby(rows, lambda row: row.is_clues):
        if is_clues:
            yield from _from_clues(list(run), stated)
            continue
        frames = _split(list(run), EMPTY_LINE, shortest=SIZES[0])
        placed = list(chain.from_iterable(map(trimming.placed_by_column, frames)))
        for alike in _same_width(placed):
            yield from _best(list(_readings(alike, stated, listed)))


def _from_clues(rows: list[Row], size: int | None) -> Iterator[Found]:
    """A gap starts a new puzzle if some square comes again after it."""
    puzzles: list[list[Row]] = []
    squares: set[tuple[int, int]] = set()
    for piece in _split(rows, BORDER):
        own = {(row, column) for row, column, _ in _clues(piece)}
        if not puzzles or own & squares:
            puzzles.append([])
            squares.clear()
        squares |= own
        puzzles[-1] += piece
    for puzzle in puzzles:
        try:
            if len(clues := _clues(puzzle)) >= SIZES[0]:  # as a 4x4 needs; fewer may be dates
                yield from_clues(clues, size)._replace(lines=[puzzle[0].line, puzzle[-1].line])
        except ParseError as error:
            yield ParseError(error.cause, None, puzzle[0].line)


def _clues(rows: list[Row]) -> list[tuple[int, int, str]]:
    numbers = [number for row in rows for number in row.cells]
    return list(zip(map(int, numbers[::3]), map(int, numbers[1::3]), numbers[2::3], strict=True))


def _split(rows: list[Row], gap: int, shortest: int = 1) -> list[list[Row]]:
    """The rows, parted at each gap that wide or wider."""
    pieces: list[list[Row]] = []
    for row in rows:
        if not pieces or (row.gap >= gap and len(pieces[-1]) >= shortest):
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def _same_width(rows: list[Row]) -> list[list[Row]]:
    """The rows, parted at the gaps where grids of another size begin."""
    groups: list[list[Row]] = []
    width = None
    for piece in _split(rows, BORDER):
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
    if all(row.is_sheet for row in kept) and not all(all(row.cells) for row in kept):
        for size in [stated] if stated else _sheet_sizes(kept, width):
            ways = _lattices(trimming.filled_columns(kept) or [0], width, size)
            for way in ways[:size]:
                yield _tiled(kept, size, way, _MARGIN_WARNING if len(ways) > 1 else None)
    yield _tiled(kept, stated or width or 9, [])
    if any(row.is_spaced or " " in row.text.strip() for row in kept):
        for size in [stated] if stated else SIZES:
            if size < width and width % size == 0:
                yield _tiled(kept, size, [list(range(n, n + size)) for n in range(0, width, size)])


def _may_be_list(rows: list[Row], width: int, stated: int | None, listed: int | None) -> bool:
    """Whether each row may be a puzzle of its own, whole or malformed."""
    filled = trimming.filled_columns(rows)
    is_few = len(rows) < SIZES[0]
    if not filled or width == stated or (not is_few and (filled[-1] - filled[0]) * 2 < width):
        return False  # the last is a sheet that is mostly margin
    if width in (16, 25):  # their symbols decide
        with_clues = [row for row in rows if not all(map(is_blank, row.cells))]
        small = sum(is_small_grid(row.cells) for row in with_clues)
        return small * 2 > len(with_clues) or (not with_clues and len(rows) % width > 0)
    is_too_large = len(rows) >= width != 81 and len(set(rows[0].cells)) > 16
    return not is_too_large if width > WIDEST_ROW else is_few and bool(stated or listed)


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

    Clashes only break a tie, and then with a notice, since `check` must still see a bad board.
    """
    if len(readings) < 2:
        return chain(*readings)
    best = list(readings[0])
    fitting, sound = _merit(best, is_lenient=True)
    for reading in readings[1:]:
        if sound == 1:
            break
        rival = list(reading)
        its_fitting, its_sound = _merit(rival)
        if its_fitting > fitting and its_sound > 0:
            best, fitting, sound = rival, its_fitting, its_sound
        elif its_sound == 1 and sound < 0.5:
            return [
                grid._replace(warning=_TIE_WARNING) if isinstance(grid, Grid) else grid
                for grid in rival
            ]
    return best


def _merit(reading: list[Found], is_lenient: bool = False) -> tuple[float, float]:
    """The share of its grids that fit their size, and the share that also have no clash."""
    judged = reading[:_GRIDS_JUDGED]
    fitting = []
    for grid in judged:
        with suppress(ParseError):
            if isinstance(grid, Grid):
                puzzle = make_puzzle(grid)
                size, clues = grid.size, len(puzzle.cells) - puzzle.cells.count(0)
                # Its clues reach the upper half of its digits, or, leniently, are too few to tell.
                if 2 * max(puzzle.cells) > size or (is_lenient and clues < 2 * size):
                    fitting.append(puzzle)
    sound = sum(not puzzle.conflicts() for puzzle in fitting)
    return len(fitting) / (len(judged) or 1), sound / (len(judged) or 1)


def _sheet_sizes(rows: list[Row], width: int) -> list[int]:
    """The highest symbol tells most; but a sheet of nine by nine is likelier a sparse 9x9."""
    symbols = {cell.upper() for row in rows for cell in row.cells}
    highest = max((n for n in SIZES if {str(n), SYMBOLS[n - 1]} & symbols), default=9)
    common = next(size for size in USUAL_SIZES if size >= highest)
    sizes = [common, max(common, 9), highest if highest > 9 else 9]
    if width == 9 == len(rows) or highest <= width < common:
        sizes.insert(0, width)
    return list(dict.fromkeys(sizes))


def _lattices(filled: list[int], length: int, size: int) -> list[Places]:
    """The simplest ways to lay evenly spaced grids over the filled rows, or columns, of a sheet.

    The simplest have the fewest grids, and then no spacers between boxes. The earliest is first.
    """
    if length == size:
        return [[list(range(size))]]
    found: dict[tuple[int, bool], list[Places]] = {}
    for box in (n for n in range(size, 1, -1) if size % n == 0):
        offsets = [n + n // box for n in range(size)]  # with one spacer after each box
        span = offsets[-1] + 1
        firsts = range(max(0, filled[0] - span + 1), filled[0] + 1)
        for first, gap in product(firsts, [1, 2, 3, 0, *range(4, size)]):  # the usual gaps first
            starts = range(first, filled[-1] + 1, span + gap)
            fits = starts[-1] + span <= length
            if fits and all((n - first) % starts.step in offsets for n in filled):
                way = [[start + offset for offset in offsets] for start in starts]
                ways = found.setdefault((len(way), box < size), [])
                if way not in ways:
                    ways.append(way)
    return found[min(found)] if found else []


def _tiled(
    rows: list[Row], size: int, across: Places, warning: str | None = None
) -> Iterator[Found]:
    """Grids of this size. `across` has the columns of each, unless a row is just one grid's."""
    if len(rows) == size == trimming.count_names(rows[0]) and is_out_of_step(rows):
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
                    box = _spaced_box(columns) or (_drawn_box(part) if len(across) == 1 else None)
                    yield _grid(part, size, box, warning)


def _cut_sheet(rows: list[Row], size: int) -> tuple[Iterable[list[Row] | ParseError], bool]:
    """In a sheet, an empty row may be in a grid or between two. Also says if the cut is sure."""
    pieces: list[list[Row] | ParseError] = []
    is_sure = True
    for part in _split(rows, BORDER, shortest=size):  # no grid reaches over a title
        marks = "".join("#" if any(row.cells) else " " for row in part)
        for stretch in re.finditer(
            f"#(?: {{0,{size - 1}}}#)*", marks
        ):  # nor over so many empty rows
            filled = [n for n in range(*stretch.span()) if marks[n] == "#"]
            if ways := _lattices(filled, len(part), size):
                pieces += [[part[n] for n in places] for places in ways[0]]
                joins = [marks[a[-1] : b[0] + 1] for a, b in pairwise(ways[0])]
                is_sure &= len(ways) == 1 and {"# ", " #"}.isdisjoint(joins)
            else:
                inside = part[slice(*stretch.span())]
                empty = {row.line for row in inside if not any(row.cells)}
                pieces += _cut(trimming.without(inside, empty), size)
    return pieces, is_sure


def _cut(rows: list[Row], size: int) -> Iterator[list[Row] | ParseError]:
    """Part the rows at their widest gaps first, since narrower ones may only be between bands."""
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == size or (not widest and len(rows) % size == 0):
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
    elif not widest:
        yield _wrong_height(rows, size)
    else:
        for is_whole, pieces in groupby(_split(rows, widest), lambda piece: len(piece) >= size):
            if is_whole:
                yield from chain.from_iterable(_cut(piece, size) for piece in pieces)
            else:
                for grid in _joined_bands(list(pieces), size):
                    yield grid if len(grid) == size else _wrong_height(grid, size)


def _joined_bands(pieces: list[list[Row]], size: int) -> list[list[Row]]:
    """Pieces shorter than a grid are its bands, if they add up, or else malformed grids."""
    height = usual(map(len, pieces))
    if height * 2 > size or size % height or any(row.gap for p in pieces for row in p[1:]):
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
    for number, row in enumerate(rows, 1):
        if len(row.cells) != width:
            cause = f"row {number} of this grid has {len(row.cells)} cells, expected {width}"
            if all(re.fullmatch(f"0|[1-9][0-9]{{,{width - 1}}}", r.text.strip()) for r in rows):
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


def _spaced_box(columns: Sequence[int]) -> tuple[int, int] | None:
    """The shape of box that the spacers between a sheet's columns show."""
    width = next((n for n, column in enumerate(columns) if column - columns[0] > n), None)
    return (len(columns) // width, width) if width else None


def _drawn_box(rows: list[Row]) -> tuple[int, int] | None:
    """The shape of box that a grid's bars or spaces, or else its rules, show."""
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


def is_out_of_step(rows: list[Row]) -> bool:
    """Whether the last grid repeats digits in its columns, as one made of two grids' rows does."""
    columns = zip(*(row.cells for row in islice(reversed(rows), usual_width(rows))), strict=False)
    clues = [[cell for cell in column if not is_blank(cell)] for column in columns]
    return any(len(set(column)) < len(column) for column in clues)
