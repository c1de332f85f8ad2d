"""Reading and writing puzzles. docs/formats.md shows the forms.

streams     bytes to text
scanner     text to finds, by line: `bulk` and `lines` for one-line puzzles, `tables` for CSV,
            `rows`, `margins`, `sheets` and `blocks` for drawn grids, `literals` and
                `structures` for JSON, `markup` for XML
reader      finds to records, through `drafts`
writers     entries to text; `sheet` is the printed page
"""

from __future__ import annotations

import re
from typing import Any

from ..errors import ParseError
from ..geometry import Geometry, check_geometry, shared
from ..puzzle import Puzzle

PuzzleLike = Any  # a Puzzle, text in any readable form, nested lists, or a NumPy array

_PLAIN_LINE = re.compile(r"[.0-9]{81}\n?")


def parse(text_or_rows: PuzzleLike, *, geometry: Geometry | None = None) -> Puzzle:
    """The one puzzle in a text, nested lists or an array. `geometry` overrules what it states."""
    given = text_or_rows
    if geometry is not None:
        check_geometry(geometry)
    if isinstance(given, str) and _PLAIN_LINE.fullmatch(given):
        given = Puzzle.from_text(given[:81].encode())
    if not isinstance(given, Puzzle):
        return _read_one(given, geometry)
    if geometry is None or geometry is given.geometry:
        return given
    if geometry.size != given.geometry.size:
        raise ParseError(f"{len(given.cells)} cells, expected {geometry.size**2}")
    return Puzzle(given.cells, geometry, given.marks, given.alphabet, given.source)


def parse_for(grid: PuzzleLike, geometry: Geometry) -> Puzzle:
    """The puzzle for a solver of this geometry. One that states another geometry is refused."""
    puzzle = parse(grid, geometry=geometry)
    try:
        own = parse(grid).geometry
    except ParseError:  # it can be read only with the solver's geometry, so it states none
        return puzzle
    if own not in (geometry, shared(own.size)):
        raise ParseError(f"the puzzle is a {own}; pass its geometry to the solver")
    return puzzle


def _read_one(given: PuzzleLike, geometry: Geometry | None) -> Puzzle:
    from .hints import Hints
    from .reader import Reader
    from .records import Run

    reader = Reader(options=Hints(geometry=geometry))
    puzzles: list[Puzzle] = []
    for record in reader.read(given) if isinstance(given, str) else reader.read_value(given):
        if isinstance(record, ParseError):
            raise record
        if isinstance(record, Run | Puzzle):
            puzzles += record if isinstance(record, Run) else [record]
    if len(puzzles) != 1:
        raise ParseError(f"expected one puzzle, found {len(puzzles)}; `read` takes any number")
    return puzzles[0]
