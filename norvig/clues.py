"""What a grid gives a `Solver` to start from. One plain line needs no more than this module."""

from __future__ import annotations

from typing import Any

from .errors import ParseError
from .geometry import Geometry, Square, shared
from .puzzle import Puzzle

Grid = Any  # a line of digits and dots, a Puzzle, or anything else that `norvig.parse` takes


def clues_of(grid: Grid, geometry: Geometry) -> dict[Square, str]:
    """Each square's clue or pencil marks. A blank has every digit."""
    digits, squares = geometry.symbols, geometry.squares
    blanks = ".0" if geometry.size <= 9 else "."  # a larger grid may have 0 for a digit
    if isinstance(grid, str) and len(grid) == len(squares) and set(grid) <= set(digits + blanks):
        return {
            s: digits if cell in blanks else cell for s, cell in zip(squares, grid, strict=True)
        }
    return parse_for(grid, geometry).candidates()


def parse_for(grid: Grid, geometry: Geometry) -> Puzzle:
    """The puzzle for a solver of this geometry. One that states another geometry is refused."""
    if isinstance(grid, Puzzle) and grid.geometry == geometry:
        return grid
    from .formats import parse

    puzzle = parse(grid, geometry=geometry)
    try:
        own = parse(grid).geometry
    except ParseError:  # it can be read only with the solver's geometry, so it states none
        return puzzle
    if own not in (geometry, shared(own.size)):
        raise ParseError(f"the puzzle is a {own}; pass its geometry to the solver")
    return puzzle
