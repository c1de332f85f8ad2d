"""What every drawing of a grid must show: its walls, and the squares of its extra units."""

from __future__ import annotations

from typing import NamedTuple

from ...geometry import Geometry

# Ways to mark units. All show in black and white, and none crosses a digit or hides another.
_STYLES = ("shading", "circles", "diamonds")


class Marking(NamedTuple):
    """How the units of one variant stand out, such as the two diagonals."""

    style: str  # shading, circles or diamonds
    unit_name: str
    squares: list[int]  # by their place in reading order


def markings(geometry: Geometry) -> list[Marking]:
    """A marking for each variant whose units are drawn. The one with most squares is shaded.

    A geometry's own extra units are told apart by letters, and are shaded if nothing else is.
    """
    variants = [variant for variant in geometry.variants if variant.drawn]
    kinds = {variant.unit_name: geometry.squares_of(variant.units) for variant in variants}
    if geometry.extra_units and not kinds:
        kinds["unit"] = list(geometry.extra_units)
    squares = {
        name: sorted({geometry.index[square] for unit in units for square in unit})
        for name, units in kinds.items()
    }
    names = sorted(squares, key=lambda name: -len(squares[name]))
    return [Marking(_STYLES[n % len(_STYLES)], name, squares[name]) for n, name in enumerate(names)]


def has_wall(geometry: Geometry, row: int, column: int, next_row: int, next_column: int) -> bool:
    """Whether a thick line parts two adjacent squares: a box, a region or the grid ends there."""

    def block(r: int, c: int) -> int:
        if not (0 <= r < geometry.size and 0 <= c < geometry.size):
            return -1
        return geometry.blocks[r * geometry.size + c] if geometry.blocks else 0

    return block(row, column) != block(next_row, next_column)
