"""What a table's columns are: which row names them, and which of them hold the puzzle."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, zip_longest
from math import isqrt
from typing import Any, NamedTuple

from ...errors import ParseError
from ...records.columns import Column
from ...text.alphabets import BLANKS
from ..data.nested import HUGE, plain
from ..data.search import Search
from ..grid.cells import NEARLY_81, Cells, Grid, is_region_map, plain_cell
from ..grid.comments import is_comment
from ..options import ReadOptions
from ..record import choosing
from ..record.reader import Reader
from ..text.free_text import grids_in

TableRow = Sequence[Any]

SAMPLE_ROWS = 30  # enough to see past titles, and a few malformed rows
NO_COLUMN = "no column holds puzzles"
_CELL_COUNTS = (36, 64, 81, 100, 144, 256, 625)  # with fewer columns, it is a sheet of cells
_GRIDLIKE = r"""(?x)                   # a puzzle, or what is left of one
      [-.0-9_*?]{16}                   # a 4x4 or more
    | [-+|,.0-9_*?–·\s\[\]]{36}        # a list or a drawing
    | [.0-9A-Ya-y]{81}                 # a large grid, with letters
    | [0-9][Ee]\+?[3-9][0-9]           # rounded by a spreadsheet
"""
_NUMBERING = "^[A-Ya-y]?[0-9]+|[0-9]+"  # in the name of a cell's column: A1, c12 or r1c1
# The names of columns that stay text, even if they hold a map of regions.
_NOTE = "(?i)note|comment|remark|title|before|after"


class Schema(NamedTuple):
    """What a table's columns are."""

    headings: tuple[str, ...] | None  # as typed, if there is a header
    names: list[str]  # one for each column, and no two the same
    puzzle: tuple[int, ...]  # its one column, or one for each square
    other_grids: tuple[tuple[int, ...], ...] = ()  # each with a column for each square
    regions: int | None = None  # a column that holds maps, whatever its name


def find_header(rows: Sequence[TableRow], reader: Reader) -> int | None:
    """The index of the header: the row above the first puzzle that is most like one, if any is."""
    above, first_record = [], None
    for number, row in enumerate(rows):
        if _cell_runs(column_names(row)):
            return number
        if any(map(is_gridlike, row)):
            first_record = row
            break
        if any(row) and not is_comment_row(row):
            above.append(_likeness(row, number, reader))
    if not above:
        return None
    best = max(above)
    header = rows[best.number]
    if first_record is None:  # then a title such as "Sudoku, hard" must not pass for a header
        is_plain = all(re.fullmatch(r"\S.*", str(name)) for name in header[1:]) and len(header) > 1
        is_even = all(len(row) == len(header) for row in rows[best.number :][:2] if row)
        fits = best.names_puzzle and is_plain and is_even
    elif best.names_puzzle and len(first_record) > 1:
        fits = True
    else:
        is_as_wide = len(first_record) - len(header) in (0, 1)  # R has no heading for row names
        is_half_named = best.name_count * 2 >= len(header)  # unlike a title with its padding
        fits = is_as_wide and (best.names_puzzle or is_half_named)
    return best.number if fits else None


class _Likeness(NamedTuple):
    """How much a row is like a header, with what counts most first."""

    names_puzzle: bool
    name_count: int
    has_no_numbers: bool
    number: int  # the nearer to the puzzles, the better


def _likeness(row: TableRow, number: int, reader: Reader) -> _Likeness:
    names = [str(name).strip() for name in row if name not in ("", None)]
    names_puzzle = bool(choosing.puzzle_names(names, reader.options))
    return _Likeness(names_puzzle, len(names), not any(map(str.isdigit, names)), number)


def may_hold_puzzles(column: Column) -> bool:
    """A quick test of a whole column. It fails for ids, for words and for solutions."""
    texts = [value for value in column if type(value) is str and len(value) >= 16]
    whole = "".join(texts)
    return any(blank in whole for blank in BLANKS) and is_gridlike("\0".join(texts))


def is_gridlike(value: Any) -> bool:
    """Whether a cell may hold a puzzle, or what is left of one."""
    if isinstance(value, str):
        is_no_border = re.search("[0-9]|[.]{16}", value)  # it has a clue, or is an empty grid
        return bool(is_no_border and re.search(_GRIDLIKE, value))
    is_huge = isinstance(value, int | float) and value > HUGE
    return is_huge or isinstance(plain(value), list | dict)


def is_comment_row(row: TableRow) -> bool:
    """Whether the row starts as a comment does. A header may start with `#` or `#id`."""
    return bool(re.match(r"#[ !]|//", str(row[0]))) or (len(row) == 1 and is_comment(str(row[0])))


def column_names(headings: TableRow) -> list[str]:
    """A name for each column. One with no heading, or another's, is called by its number."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = "" if heading is None else str(heading).strip()
        if not name or name in names:
            name = f"column {number}"
        while name in names:
            name += "_"
        names[name] = None
    return list(names)


def _cell_runs(names: list[str]) -> list[tuple[int, ...]]:
    """The runs of names that differ only in their numbers, as c1, c2 or r1c1, r1c2 or A1, B1 do."""
    runs: list[tuple[int, ...]] = []

    def stem(column: int) -> str:
        return re.sub(_NUMBERING, "#", names[column])

    def order(column: int) -> tuple[str, list[int]]:
        letter = names[column][0].strip("0123456789")
        return letter, [int(number) for number in re.findall("[0-9]{1,9}", names[column])]

    for pattern, alike in groupby(range(len(names)), stem):
        run = list(alike)
        halves = [run[:81], run[81:]] if len(run) == 2 * 81 else [run]  # with its answer
        if pattern != "column #" and len(halves[0]) in (*_CELL_COUNTS, *NEARLY_81):
            runs += [tuple(sorted(half, key=order)) for half in halves]
    return runs


def find_schema(headings: TableRow | None, sample: Sequence[TableRow], reader: Reader) -> Schema:
    """Which columns hold the puzzle, going by their names and by the first rows."""
    options = reader.options
    names = column_names(headings or [""] * max(map(len, sample)))
    typed = None if headings is None else tuple("" if h is None else str(h) for h in headings)
    columns = dict(zip(names, zip_longest(*sample), strict=False))
    places: dict[str, tuple[int, ...]] = {name: (n,) for n, name in enumerate(names)}
    grids = {name: cells for name in columns if (cells := _usual_grid(columns[name], reader))}
    maps = [name for name in grids if is_region_map(grids[name])]
    runs = _cell_runs(names)
    for run in runs:
        places[names[run[0]]] = run
        row = next((row for row in sample if len(row) > max(run)), [""] * len(names))
        grids[names[run[0]]] = [plain_cell(str(row[n])) for n in run]
    grids = {name: grids[name] for name in names if name in grids and name not in maps}
    puzzle = places[_choose_column(names, columns, grids, options)]
    if isqrt(len(puzzle)) ** 2 != len(puzzle):
        raise ParseError(f"{len(puzzle)} cell columns, expected 81")
    maps = [name for name in maps if not re.search(_NOTE, name)]
    others = tuple(run for run in runs if run != puzzle and len(run) == len(puzzle))
    return Schema(typed, names, puzzle, others, names.index(maps[0]) if maps else None)


def _choose_column(
    names: list[str], columns: Mapping[str, Column], grids: dict[str, Cells], options: ReadOptions
) -> str:
    named = choosing.puzzle_names(names, options)
    if options.puzzle_field and not named:
        raise choosing.no_such_field(options.puzzle_field, names)
    if named:
        values = columns.get(named[0], ())
        is_ours = named[0] == "puzzle" and any(map(is_gridlike, values))
        has_lost_puzzles = not any(values)  # whereas one that holds other text never had any
        if options.puzzle_field or is_ours or has_lost_puzzles:
            grids.setdefault(named[0], ".")
    chosen = choosing.choose(grids, options)
    if named and (not chosen or choosing.is_answer(chosen[0], options)):
        return named[0]
    if not chosen:
        raise ParseError(NO_COLUMN)
    if len(chosen) > 1:
        raise choosing.undecided(chosen)
    return chosen[0]


def _usual_grid(column: Column, reader: Reader) -> Cells | None:
    """The cells of a column's first grid, if at least half of its values are like grids."""
    values = [value for value in column if isinstance(value, list | dict) or value]
    gridlike = list(filter(is_gridlike, values))
    if len(gridlike) * 2 < len(values):
        return None
    search = Search(Reader(None, reader.options), grids_in)
    for value in gridlike[:3]:  # in case the first are malformed
        grid = search.records(value)[0].grid
        if isinstance(grid, Grid) and len(grid.cells) in (grid.size**2, grid.size**3):
            return grid.cells
    return None
