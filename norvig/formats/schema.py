"""What a table's columns are: which row names them, and which of them hold the puzzle."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import compress, groupby, zip_longest
from math import isqrt
from typing import Any, NamedTuple

from ..columns import Column
from ..errors import ParseError
from . import choosing
from .comments import is_comment
from .grids import NEARLY_81, Cells, Grid, is_region_map, plain_cell
from .nested import plain
from .records import Reader
from .structures import Search

TableRow = Sequence[Any]

SAMPLE_ROWS = 30  # enough to see past titles, and a few malformed rows
NO_COLUMN = "no column holds puzzles"
_CELL_COUNTS = (36, 64, 81, 100, 144, 256, 625)  # with fewer columns, it is a sheet of cells
# A puzzle, or what is left of one after a spreadsheet.
_GRIDLIKE = r"[-.0-9_*?]{16}|[-+|,.0-9_*?–·\s\[\]]{36}|[.0-9A-Ya-y]{81}|[0-9][Ee]\+?[3-9][0-9]"
_NOTE = "(?i)note|comment|remark|title|before|after"  # which stays text, whatever it holds


class Schema(NamedTuple):
    """What a table's columns are."""

    headings: tuple[str, ...] | None
    names: list[str]
    puzzle: tuple[int, ...]  # its one column, or one for each square
    other_grids: tuple[tuple[int, ...], ...] = ()
    regions: int | None = None  # a column that holds maps, whatever its name


def find_header(rows: Sequence[TableRow], reader: Reader) -> int | None:
    """Which row is the header: of those above the first puzzle, the one that is most like one."""
    are_data = (_cell_runs(column_names(row)) or any(map(is_gridlike, row)) for row in rows)
    place = next(compress(range(len(rows)), are_data), len(rows))
    data = rows[place] if place < len(rows) else None
    if data and _cell_runs(column_names(data)):
        return place

    def merit(number: int) -> tuple[bool, int, bool, int]:
        names = [str(name).strip() for name in rows[number] if name not in ("", None)]
        is_named = bool(choosing.puzzle_names(names, reader.options))
        return is_named, len(names), not any(map(str.isdigit, names)), number

    above = [n for n in range(place) if any(rows[n]) and not is_comment_row(rows[n])]
    best = max(above, key=merit, default=None)
    if best is None:
        return None
    header, is_named = rows[best], merit(best)[0]
    if data:
        fits = len(data) - len(header) in (0, 1) or (is_named and len(data) > 1)
        return best if fits and (is_named or merit(best)[1] * 2 >= len(header)) else None
    # With no puzzle in sight, a title such as "Sudoku, hard" must not pass for a header.
    is_plain = all(re.fullmatch(r"\S.*", str(name)) for name in header[1:]) and len(header) > 1
    is_even = all(len(row) == len(header) for row in rows[best:][:2])
    return best if is_named and is_plain and is_even else None


def is_gridlike(value: Any) -> bool:
    if isinstance(value, str):
        return bool(re.search(_GRIDLIKE, value) and re.search("[0-9]|[.]{16}", value))
    is_huge = isinstance(value, int | float) and value > 1e30
    return is_huge or isinstance(plain(value), list | dict)


def is_comment_row(row: TableRow) -> bool:
    """A header may start with `#` or `#id`, but not with `# `."""
    return bool(re.match(r"#[ !]|//", str(row[0]))) or (len(row) == 1 and is_comment(str(row[0])))


def column_names(headings: TableRow) -> list[str]:
    """A column with no name, or with another's name, is called by its number."""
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
        return re.sub("^[A-Ya-y]?[0-9]+|[0-9]+", "#", names[column])

    def order(column: int) -> tuple[str, list[int]]:
        return names[column][0].strip("0123456789"), [
            *map(int, re.findall("[0-9]{1,9}", names[column]))
        ]

    for pattern, alike in groupby(range(len(names)), stem):
        run = list(alike)
        halves = [run[:81], run[81:]] if len(run) == 2 * 81 else [run]  # with its answer
        if pattern != "column #" and len(halves[0]) in (*_CELL_COUNTS, *NEARLY_81):
            runs += [tuple(sorted(half, key=order)) for half in halves]
    return runs


def find_schema(headings: TableRow | None, sample: Sequence[TableRow], reader: Reader) -> Schema:
    """Where the puzzle is, going by the names and by the first rows."""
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

    # A named column that is empty has lost its puzzles; one that holds other text has none.
    named = choosing.puzzle_names(names, options)
    for name in named[:1]:
        values = columns.get(name, ())
        is_ours = name == "puzzle" and any(map(is_gridlike, values))  # its rules may be beside it
        if options.puzzle_field or is_ours or not any(values):
            grids.setdefault(name, ".")
    if options.puzzle_field and not named:
        raise choosing.no_such_field(options.puzzle_field, names)
    chosen = choosing.choose(grids, options)
    if named and (not chosen or choosing.is_answer(chosen[0], options)):
        chosen = named[:1]
    if len(chosen) != 1:
        raise choosing.undecided(chosen) if chosen else ParseError(NO_COLUMN)
    puzzle = places[chosen[0]]
    if isqrt(len(puzzle)) ** 2 != len(puzzle):
        raise ParseError(f"{len(puzzle)} cell columns, expected 81")
    maps = [name for name in maps if not re.search(_NOTE, name)]
    others = tuple(run for run in runs if run != puzzle and len(run) == len(puzzle))
    return Schema(typed, names, puzzle, others, names.index(maps[0]) if maps else None)


def _usual_grid(column: Column, reader: Reader) -> Cells | None:
    """The cells of a column's first grid, if at least half of its values are like grids."""
    values = [value for value in column if isinstance(value, list | dict) or value]
    gridlike = list(filter(is_gridlike, values))
    if len(gridlike) * 2 < len(values):
        return None
    search = Search(Reader(None, reader.options))
    for value in gridlike[:3]:
        grid = search.records(value)[0].grid
        if isinstance(grid, Grid) and len(grid.cells) in (grid.size**2, grid.size**3):
            return grid.cells
    return None
