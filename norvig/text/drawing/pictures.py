"""A grid as SVG. Lengths are in squares, and everything is in the current text colour."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from ...geometry import LETTERS, Geometry
from .layout import has_wall, markings
from .outlines import Loop, loops

TEXT_STYLE = 'font-family="sans-serif" text-anchor="middle" fill="currentColor"'

_FIGURE_WIDTH = 0.6  # as a share of the font's size
_TOTAL_HEIGHT = 0.3  # of a cage's total: about 6 points when six grids share a page
_THIN = 'fill="none" stroke="currentColor" stroke-width=".025"'
# In a killer, what stands in a square is smaller and lower, to clear the dashes and the total.
_KILLER_SCALE, _KILLER_DROP = 0.8, 0.07


def svg(
    geometry: Geometry, cells: Sequence[str], *, marks: bool = False, clues: bytes | None = None
) -> str:
    """The grid as an SVG element for a web page. Its lines are as wide at any size.

    An empty cell is a blank. With `marks`, a cell of several symbols is a square's pencil marks,
    and not a number like 12. `clues` are the cells of the puzzle that these solve, to be set bold.
    """
    side = geometry.size + 0.2
    lines = grid_lines(geometry, 1, 'vector-effect="non-scaling-stroke"')
    return (
        f'<svg viewBox="-.1 -.1 {side} {side}" role="img" aria-label="Sudoku grid" {TEXT_STYLE}>'
        f"{rule_marks(geometry)}{lines}{digits(geometry, cells, marks, clues)}</svg>"
    )


def grid_lines(geometry: Geometry, width: float, attributes: str = "") -> str:
    """The lines between the squares, of this width, and the thicker walls."""
    size = geometry.size
    lines = "".join(f"M0 {n}H{size}M{n} 0V{size}" for n in range(1, size))
    thicker = 2.4 if geometry.cages else 3  # a killer needs the room for its dashes and totals
    return "".join(
        f'<path class="{name}" d="{path}" stroke="currentColor" stroke-width="{times * width:g}" '
        f'stroke-linecap="square" {attributes}/>'
        for name, path, times in [
            ("lines", lines, 1),
            ("walls", "".join(_walls(geometry)), thicker),
        ]
    )


def _walls(geometry: Geometry) -> Iterator[str]:
    """A stroke of an SVG path for each side of a square that borders another box or region."""
    for line in range(geometry.size + 1):
        for along in range(geometry.size):
            if has_wall(geometry, line - 1, along, line, along):
                yield f"M{along} {line}h1"
            if has_wall(geometry, along, line - 1, along, line):
                yield f"M{line} {along}v1"


def rule_marks(geometry: Geometry) -> str:
    """All that shows a grid's further rules: shaded and circled units, letters, and cages."""
    marked = [
        _mark(geometry, marking.style, *divmod(index, geometry.size))
        for marking in markings(geometry)
        for index in marking.squares
    ]
    return "".join([*marked, *_unit_letters(geometry), *_cages(geometry)])


def _mark(geometry: Geometry, style: str, row: int, column: int) -> str:
    """One square, marked in one of the styles of a `Marking`."""
    if style == "shading":
        return f'<rect x="{column}" y="{row}" width="1" height="1" opacity=".15"/>'
    scale, drop = _scale_and_drop(geometry)
    place = f"translate({column + 0.5} {row + 0.5 + drop:.4g}) scale({scale})"
    shape = 'circle r=".36"' if style == "circles" else 'path d="M0 -.5L.5 0L0 .5L-.5 0z"'
    return f'<{shape} transform="{place}" opacity=".6" {_THIN}/>'


def _scale_and_drop(geometry: Geometry) -> tuple[float, float]:
    return (_KILLER_SCALE, _KILLER_DROP) if geometry.cages else (1, 0)


def _unit_letters(geometry: Geometry) -> Iterator[str]:
    """A letter in each square of an extra unit, as shading cannot tell apart two that touch."""
    letters: dict[int, list[str]] = {}
    for number, unit in enumerate(geometry.extra_units):
        for square in unit:
            letters.setdefault(geometry.index[square], []).append(_letter(number))
    for index, names in letters.items():
        row, column = divmod(index, geometry.size)
        x, y = (0.14, 0.76) if geometry.cages else (0.07, 0.15)  # a total has the top corner
        text = label(" ".join(names), column + x, row + y, 0.2)
        yield f'<g class="unit-letter" text-anchor="start" font-style="italic">{text}</g>'


def _letter(number: int) -> str:
    """a, b, c and so on; when the letters run out, aa, bb, cc."""
    laps, place = divmod(number, len(LETTERS))
    return LETTERS[place].lower() * (laps + 1)


def _cages(geometry: Geometry) -> Iterator[str]:
    """Each cage's dashed line and total. The parts of a scattered cage share a capital letter."""
    scattered = 0
    for cage in geometry.cages:
        places = {divmod(geometry.index[square], geometry.size)[::-1] for square in cage.squares}
        outline, total = list(loops(places)), str(cage.total)
        if sum(not loop.is_hole for loop in outline) > 1:
            total += _letter(scattered).upper()
            scattered += 1
        yield f'<g class="cage">{"".join(_dashed(loop, total) for loop in outline)}</g>'


def _dashed(loop: Loop, total: str) -> str:
    """One loop of a cage. Unless it is a hole, the total stands in a gap at its first corner."""
    (x, y), *others = loop.corners
    if loop.is_hole:
        points, text = [(x, y), *others, (x, y)], ""
    else:
        height = min(_TOTAL_HEIGHT, 0.8 / (_FIGURE_WIDTH * len(total)))  # it must fit one square
        points = [(x + _FIGURE_WIDTH * height * len(total), y), *others, (x, y + 0.95 * height)]
        text = label(total, x - 0.015, y + 0.115, height, ' text-anchor="start"')
    path = " ".join(f"{x:.4g},{y:.4g}" for x, y in points)
    return f'<polyline points="{path}" {_THIN} stroke-dasharray=".09 .06"/>{text}'


def digits(geometry: Geometry, cells: Sequence[str], marks: bool, clues: bytes | None) -> str:
    """What stands in the squares. The arguments are those of `svg`."""
    scale, drop = _scale_and_drop(geometry)
    parts: list[str] = []
    for index, cell in enumerate(cells):
        row, column = divmod(index, geometry.size)
        x, y = column + 0.5, row + 0.5
        if marks and len(cell) > 1:
            parts += _pencil_marks(geometry, cell, x, y + 1.3 * drop, 0.84 * scale**2)
        elif cell:
            height = 0.62 if len(cell) == 1 else 0.52  # two figures must fit the square's width
            style = (
                "" if clues is None else ' font-weight="bold"' if clues[index] else ' class="found"'
            )
            parts.append(label(cell, x, y + drop, height * scale, style))
    return "".join(parts)


def _pencil_marks(geometry: Geometry, cell: str, x: float, y: float, side: float) -> Iterator[str]:
    """Small digits laid out as on a telephone's keys, in a space of this side around x, y."""
    across = ceil(sqrt(geometry.size))
    pitch = side / across
    height = min(pitch, 0.27)  # under half a clue's height, even in a 4x4
    for digit in cell:
        down, along = (n + 0.5 - across / 2 for n in divmod(geometry.symbols.index(digit), across))
        yield label(digit, x + along * pitch, y + down * pitch, height)


def label(text: str, x: float, y: float, height: float, attributes: str = "") -> str:
    """Text centred on a point. It is set large and scaled down, as browsers round tiny fonts."""
    baseline = 36 * height  # digits stand about 72% as high as their font, so this centres them
    return (
        f'<text transform="translate({x:.4g} {y:.4g}) scale(.01)" '
        f'y="{baseline:.0f}" font-size="{100 * height:.0f}"{attributes}>{text}</text>'
    )
