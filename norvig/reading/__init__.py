"""Reading puzzles, in stages. docs/formats.md shows the forms.

Decode      decoding, compression   bytes to numbered lines; plain lines skip all that follows
Divide      sections, blocks        lines to sections, each of one kind
Tabulate    lines, rows, tables     a section to cells: one-line puzzles, drawn rows, CSV,
            literals, structures    JSON and Python's lists,
            markup                  XML and our printed sheet
Trim        trimming                frames, labels and margins come off
Tile        tiling, sheets          the ways to cut rows into grids
Choose      choosing                the way that fits

`bulk` reads the commonest forms in tight loops. `drafts` checks cells and makes puzzles, with the
`hints` about their geometry and the `records` of what came with them. `reader` runs it all.
"""

from __future__ import annotations

import re
from typing import Any

from ..errors import ParseError
from ..geometry import Geometry, check_geometry, shared
from ..puzzle import Puzzle, Record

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
    return Puzzle(given.cells, geometry, given.marks, given.alphabet, given.source, given.record)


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
    from .sections import read_value

    reader = Reader(options=Hints(geometry=geometry))
    if isinstance(given, str):
        batches = reader.batches(given)
    else:
        batches = reader.assemble(read_value(given, reader.options, 1, Record()))
    puzzles: list[Puzzle] = []
    for batch in batches:
        if isinstance(batch.problem, ParseError):
            raise batch.problem
        puzzles += batch
    if len(puzzles) != 1:
        raise ParseError(f"expected one puzzle, found {len(puzzles)}; `read` takes any number")
    return puzzles[0]
